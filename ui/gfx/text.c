// Text, for ui/canvas.h. Where Inter is missing, fontconfig supplies the system's sans serif.
#include <string.h>

#include "ui/gfx/canvas.h"

enum { MOST_BYTES = 400 };
static const char ELLIPSIS[] = "…";
static const double SMALLEST_SHARE = 0.8; // of a font's size, for text that is too wide
static const double CAP_HEIGHT = 0.73;    // of the size, in Inter and DejaVu Sans alike

typedef struct {
  const char *family;
  double size, tracking;
  bool bold, capitals;
} FontSpec;

static const FontSpec FONTS[] = {
    [FONT_SMALL] = {"Inter", 11, 0, false, false},
    [FONT_BODY] = {"Inter", 12, 0, false, false},
    [FONT_STRONG] = {"Inter Medium", 13, 0, false, false},
    [FONT_HEADING] = {"Inter Semi Bold", 10, 1, false, true},
    [FONT_LARGE] = {"Inter Medium", 15, 0, false, false},
    [FONT_LOGO] = {"Inter", 19, 0, true, false},
};

static bool is_continuation(char byte) { return ((unsigned char)byte & 0xc0) == 0x80; }

// The length of the printable character at `text`, or 0. Cairo stops drawing for good at bad
// UTF-8, and a file's name can hold anything.
static size_t character_size(const char *text) {
  static const unsigned SMALLEST[] = {0, 0x20, 0xa0, 0x800, 0x10000};
  const unsigned lead = (unsigned char)text[0];
  if (is_continuation(text[0]) || lead > 0xf4) return 0;
  const size_t size = 1U + (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
  unsigned code = size == 1 ? lead : lead & (0xffU >> (size + 1));
  for (size_t i = 1; i < size; i++) {
    if (!is_continuation(text[i])) return 0;
    code = code << 6 | ((unsigned char)text[i] & 0x3fU);
  }
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  const bool noncharacter = (code >= 0xfdd0 && code <= 0xfdef) || (code & 0xfffe) == 0xfffe;
  return code >= SMALLEST[size] && code <= 0x10ffff && !surrogate && !noncharacter ? size : 0;
}

static void copy_printable(char to[MOST_BYTES], const char *text, bool capitals) {
  size_t length = 0;
  while (*text && length + 4 + sizeof ELLIPSIS <= MOST_BYTES) {
    const size_t size = character_size(text);
    memcpy(to + length, size ? text : "?", size ? size : 1);
    if (capitals && *text >= 'a' && *text <= 'z') to[length] = (char)(*text - 'a' + 'A');
    length += size ? size : 1;
    text += size ? size : 1;
  }
  to[length] = '\0';
}

void text_drop_last(char *text) {
  size_t length = strlen(text);
  while (length > 0 && is_continuation(text[length - 1])) length--;
  text[length > 0 ? length - 1 : 0] = '\0';
}

typedef struct {
  cairo_glyph_t glyphs[MOST_BYTES]; // no character is shorter than a byte
  int count;
  double width;
} Line;

static void set_line(Canvas *canvas, const char *text, const FontSpec *spec, double size,
                     Line *line) {
  cairo_t *cairo = canvas->cairo;
  cairo_select_font_face(cairo, spec->family, CAIRO_FONT_SLANT_NORMAL,
                         spec->bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
  cairo_set_font_size(cairo, size);
  cairo_glyph_t *glyphs = line->glyphs;
  line->count = MOST_BYTES;
  if (cairo_scaled_font_text_to_glyphs(cairo_get_scaled_font(cairo), 0, 0, text, -1, &glyphs,
                                       &line->count, NULL, NULL, NULL) != CAIRO_STATUS_SUCCESS)
    line->count = 0;
  const double tracking = round(spec->tracking * canvas->scale) / canvas->scale;
  for (int i = 0; i < line->count; i++) glyphs[i].x += i * tracking;
  cairo_text_extents_t extents;
  cairo_glyph_extents(cairo, glyphs, line->count, &extents);
  line->width = extents.x_advance;
}

double text_width(Canvas *canvas, const char *text, TextStyle font) {
  char printable[MOST_BYTES];
  copy_printable(printable, text, FONTS[font].capitals);
  Line line;
  set_line(canvas, printable, &FONTS[font], FONTS[font].size, &line);
  return line.width;
}

double draw_text(Canvas *canvas, Rect box, const char *text, TextStyle font, Align align,
                 Colour colour) {
  const FontSpec *spec = &FONTS[font];
  char printable[MOST_BYTES];
  copy_printable(printable, text, spec->capitals);
  Line line;
  double size = spec->size;
  set_line(canvas, printable, spec, size, &line);
  while (line.width > box.w && size - 0.5 >= SMALLEST_SHARE * spec->size) {
    size -= 0.5;
    set_line(canvas, printable, spec, size, &line);
  }
  canvas->shortened += line.width > box.w;
  while (line.width > box.w && printable[0]) {
    text_drop_last(printable);
    char cut[MOST_BYTES];
    memcpy(stpcpy(cut, printable), ELLIPSIS, sizeof ELLIPSIS);
    set_line(canvas, cut, spec, size, &line);
  }
  const Rect origin = snapped(canvas, (Rect){box.x + (box.w - line.width) * (int)align / 2,
                                             box.y + (box.h + CAP_HEIGHT * spec->size) / 2, 0, 0});
  for (int i = 0; i < line.count; i++) {
    line.glyphs[i].x += origin.x;
    line.glyphs[i].y += origin.y;
  }
  set_colour(canvas, colour);
  cairo_show_glyphs(canvas->cairo, line.glyphs, line.count);
  return line.width;
}
