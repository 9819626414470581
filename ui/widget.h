// Everything on the panel is a widget: a rectangle, and a kind that draws it and takes its input.
#ifndef UI_WIDGET_H
#define UI_WIDGET_H

#include "ui/canvas.h"
#include "ui/panel.h"

typedef struct Widget Widget;

// Sums up what a widget shows. It is drawn again when its digest changes.
typedef uint64_t Digest;

static inline Digest digest_with(Digest digest, double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  digest = (digest ^ bits) * 0x9e3779b97f4a7c15U;
  return digest ^ digest >> 29;
}

static inline Digest digest_with_text(Digest digest, const char *text) {
  for (; *text; text++) digest = digest_with(digest, *text);
  return digest_with(digest, -1000);
}

typedef void WidgetInput(Panel *panel, const Widget *widget, const Pointer *pointer);

// Any member may be NULL. Drawing stays inside the widget's rectangle.
typedef struct {
  void (*backdrop)(Canvas *canvas, const Widget *widget); // what never changes; it is cached
  void (*draw)(Canvas *canvas, const Panel *panel, const Widget *widget);
  // What `draw` depends on, besides the pointer and the widget's own control.
  Digest (*digest)(const Panel *panel, const Widget *widget);
  WidgetInput *press, *drag, *release, *double_press, *right_press, *wheel;
} WidgetKind;

enum { LABEL_SIZE = 48 };

struct Widget {
  const WidgetKind *kind;
  Rect rect;
  ParamId param; // PARAM_NONE unless it sets a control
  int index;     // its kind says of what
  char label[LABEL_SIZE];
  const char *help;
  Digest drawn;
};

// ui/widgets/knob.c
extern const WidgetKind KNOB, LARGE_KNOB, SLIDER;
// ui/widgets/switches.c. An OPTION's index is the value that it picks.
extern const WidgetKind OPTION, SWITCH, LATCH, TRIGGER;
// ui/widgets/menu.c
extern const WidgetKind MENU, MENU_ITEM;
// ui/widgets/graphs.c. The index is the first of the controls that the graph shows.
extern const WidgetKind ENVELOPE_GRAPH, LFO_GRAPH, SWAY_GRAPH, SHARES_GRAPH, RODS_GRAPH;
// ui/widgets/frame.c. A TAB's index is its page, and a SLOT's its modulation slot.
extern const WidgetKind CARD, HEADING, WELL, LOGO, TAB, SLOT, HELP_LINE;
// ui/widgets/meters.c
extern const WidgetKind WAVEFORM, SPECTRUM, CHAOS_METER, LEVEL_METER;
// ui/widgets/keyboard.c
extern const WidgetKind KEYBOARD, AUDITION;
// ui/widgets/presets.c. A PRESET_STEP's index is -1 or 1.
extern const WidgetKind PRESET_NAME, PRESET_STEP, PRESET_BANK, PRESET_ROW;
// ui/widgets/files.c. A FILE_BUTTON's index is the page that it opens.
extern const WidgetKind FILE_BUTTON;
// ui/widgets/stage.c
extern const WidgetKind STAGE;

// Puts a widget on top. The result stays valid until the next layout.
Widget *add_widget(Panel *panel, const WidgetKind *kind, Rect rect, const char *label);
bool is_hot(const Panel *panel, const Widget *widget); // under the pointer, or held

static inline int wheel_step(const Pointer *pointer) {
  return pointer->action == POINTER_WHEEL_UP ? 1 : -1;
}

// The looks that several kinds share (ui/widgets/switches.c).
void draw_button(Canvas *canvas, Rect rect, const char *label, bool lit, bool hot);
void draw_row(Canvas *canvas, Rect rect, bool chosen, bool hot);
Colour lit_colour(const Panel *panel, ParamId id, Colour colour); // grey while it has no effect
void step_choice(Panel *panel, const Widget *widget, const Pointer *pointer);

#endif
