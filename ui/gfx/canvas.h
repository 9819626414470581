// The theme, and the shapes and text that everything is drawn with.
#ifndef UI_GFX_CANVAS_H
#define UI_GFX_CANVAS_H

#include <cairo.h>
#include <stddef.h>

#include "ui/gfx/geometry.h"

typedef struct {
  double red, green, blue, alpha;
} Colour;

#define HEX(rgb)                                                                                   \
  ((Colour){((rgb) >> 16 & 255) / 255.0, ((rgb) >> 8 & 255) / 255.0, ((rgb)&255) / 255.0, 1})

#define COLOUR_WINDOW HEX(0x101319)
#define COLOUR_CARD HEX(0x1a1e26)
#define COLOUR_WELL HEX(0x0a0c10) // displays and fields, which lie below the surface
#define COLOUR_RAISED HEX(0x272d38)
#define COLOUR_LINE HEX(0x343b49)
#define COLOUR_TEXT HEX(0xe8ebf1)
#define COLOUR_LABEL HEX(0xb4bcca)
#define COLOUR_MUTED HEX(0x838d9f)
#define COLOUR_AMBER HEX(0xffb054) // values, and the pendulum
#define COLOUR_TEAL HEX(0x55d6cb)  // modulation, and the twin
#define COLOUR_ALERT HEX(0xff6b61)

static inline Colour faded(Colour colour, double alpha) {
  colour.alpha *= alpha;
  return colour;
}

static inline Colour blend(Colour from, Colour to, double share) {
  return (Colour){mix(from.red, to.red, share), mix(from.green, to.green, share),
                  mix(from.blue, to.blue, share), mix(from.alpha, to.alpha, share)};
}

typedef struct {
  cairo_t *cairo;
  double scale;       // pixels a unit
  unsigned shortened; // how many texts had to be cut to fit
} Canvas;

typedef enum { FONT_SMALL, FONT_BODY, FONT_STRONG, FONT_HEADING, FONT_LARGE, FONT_LOGO } TextStyle;
typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

Canvas canvas_begin(cairo_surface_t *surface, double scale);
void canvas_end(Canvas *canvas);

// Moves the edges to whole pixels.
Rect snapped(const Canvas *canvas, Rect rect);

// These two use up the current path.
void fill(Canvas *canvas, Colour colour);
void stroke(Canvas *canvas, double width, Colour colour);

void set_colour(Canvas *canvas, Colour colour);
void add_stop(cairo_pattern_t *gradient, double offset, Colour colour);
// Fills the current path, and destroys the pattern.
void fill_pattern(Canvas *canvas, cairo_pattern_t *pattern);
cairo_pattern_t *vertical_gradient(double top, double bottom, Colour above, Colour below);

void path_circle(Canvas *canvas, Point centre, double radius);
void draw_box(Canvas *canvas, Rect rect, double radius, Colour colour);
void draw_outline(Canvas *canvas, Rect rect, double radius, Colour colour);
// The image must have as many pixels as the rectangle covers.
void draw_image(Canvas *canvas, Rect rect, double radius, cairo_surface_t *image);
// Dims what has been drawn on a card.
void draw_veil(Canvas *canvas, Rect rect);
void draw_line(Canvas *canvas, Point from, Point to, double width, Colour colour);
void draw_disc(Canvas *canvas, Point centre, double radius, Colour colour);
void draw_ring(Canvas *canvas, Point centre, double radius, double width, Colour colour);
void draw_glow(Canvas *canvas, Point centre, double radius, Colour colour);
// A small arrowhead that points along `angle`.
void draw_chevron(Canvas *canvas, Point centre, double angle, Colour colour);

// One line, centred in the box's height. Text that is too wide is set smaller, and then cut.
// Bytes that are not UTF-8 are shown as question marks. Returns the width.
double draw_text(Canvas *canvas, Rect box, const char *text, TextStyle font, Align align,
                 Colour colour);
// Breaks the text at spaces into as many lines as the box holds, `pitch` units apart, and centres
// them in its height. The last line is fitted as by draw_text.
void draw_paragraph(Canvas *canvas, Rect box, const char *text, TextStyle font, double pitch,
                    Colour colour);
double text_width(Canvas *canvas, const char *text, TextStyle font);

#endif
