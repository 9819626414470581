// What holds the controls together: cards, the logo, the tabs and the help line.
#include "core/params/presets.h"
#include "ui/relevance.h"
#include "ui/state.h"

static void draw_heading(Canvas *canvas, const Widget *widget) {
  const Rect r = widget->rect;
  const bool narrow = r.w < 100;
  draw_text(canvas, rect_inset(rect_band(r, 8, 20), narrow ? 2 : 12, 0), widget->label,
            FONT_HEADING, narrow ? ALIGN_CENTRE : ALIGN_LEFT, COLOUR_MUTED);
}

static void draw_card(Canvas *canvas, const Widget *widget) {
  draw_box(canvas, widget->rect, 8, COLOUR_CARD);
  draw_heading(canvas, widget);
}

static void draw_well(Canvas *canvas, const Widget *widget) {
  draw_box(canvas, widget->rect, 8, COLOUR_WELL);
  draw_outline(canvas, widget->rect, 8, COLOUR_CARD);
}

static void draw_logo(Canvas *canvas, const Widget *widget) {
  const Rect r = widget->rect;
  const Point pivot = {r.x + 9, r.y + 15}, first = {r.x + 14, r.y + 29};
  const Point second = {r.x + 28, r.y + 23};
  cairo_new_sub_path(canvas->cairo);
  cairo_arc(canvas->cairo, first.x, first.y - 4, 14, -0.1, 0.78 * PI);
  stroke(canvas, 2, faded(COLOUR_AMBER, 0.4));
  draw_line(canvas, pivot, first, 2, COLOUR_TEXT);
  draw_line(canvas, first, second, 2, COLOUR_TEXT);
  draw_disc(canvas, pivot, 2, COLOUR_TEXT);
  draw_disc(canvas, first, 3.2, COLOUR_TEXT);
  draw_disc(canvas, second, 4.5, COLOUR_AMBER);
  draw_text(canvas, (Rect){r.x + 42, r.y, r.w - 42, r.h}, widget->label, FONT_LOGO, ALIGN_LEFT,
            COLOUR_TEXT);
}

static void draw_tab(Canvas *canvas, const Panel *panel, const Widget *widget) {
  const bool chosen = (int)panel->page == widget->index;
  const Rect r = widget->rect;
  const double width =
      draw_text(canvas, rect_band(r, 0, 30), widget->label, FONT_STRONG, ALIGN_CENTRE,
                chosen || is_hot(panel, widget) ? COLOUR_TEXT : COLOUR_MUTED);
  if (chosen)
    draw_box(canvas, rect_inset(rect_band(r, 30, 2), (r.w - width) / 2 - 4, 0), 1, COLOUR_AMBER);
}

static void open_tab(Panel *panel, const Widget *widget, const Pointer *pointer) {
  (void)pointer;
  if (widget->index == PAGE_PRESETS)
    browse_presets(panel);
  else
    show_page(panel, (Page)widget->index);
}

// The slot's number, and the arrow from its source to its target.
static void draw_slot(Canvas *canvas, const Panel *panel, const Widget *widget) {
  const Rect r = widget->rect;
  const bool active = slot_is_active(&panel->patch, widget->index);
  const char number[] = {(char)('1' + widget->index), '\0'};
  draw_text(canvas, (Rect){r.x, r.y, 22, r.h}, number, FONT_STRONG, ALIGN_CENTRE,
            active ? COLOUR_TEAL : COLOUR_MUTED);
  draw_chevron(canvas, (Point){r.x + r.w - 12, r.y + r.h / 2}, PI / 2,
               active ? COLOUR_TEAL : COLOUR_LINE);
}

static Digest slot_digest(const Panel *panel, const Widget *widget) {
  return slot_is_active(&panel->patch, widget->index);
}

typedef struct {
  const char *title, *text, *note;
} Help;

static Help help_of(const Panel *panel) {
  const Widget *widget = panel->input.held ? panel->input.held : panel->input.hovered;
  if (panel->popup) widget = &panel->widgets[panel->widget_count - 1];
  if (panel->message[0]) return (Help){"", panel->message, ""};
  if (widget && widget->param != PARAM_NONE) {
    const char *reason = why_inactive(&panel->patch, widget->param);
    const ParamInfo *info = &param_table[widget->param];
    return (Help){info->name, info->help, reason ? reason : ""};
  }
  if (widget && widget->help) return (Help){widget->label, widget->help, ""};
  if (panel->name.preset >= 0) return (Help){"", factory_presets[panel->name.preset].hint, ""};
  return (Help){"", "Drag a bob to set where it is let go, or press Audition to hear a note.", ""};
}

static void draw_help_line(Canvas *canvas, const Panel *panel, const Widget *widget) {
  const Help help = help_of(panel);
  Rect room = widget->rect;
  const Widget *hovered = panel->input.hovered;
  if (help.note[0])
    room.w -= 16 + draw_text(canvas, room, help.note, FONT_BODY, ALIGN_RIGHT, COLOUR_AMBER);
  else if (hovered && hovered->kind->right_press && !panel->message[0])
    room.w -=
        16 + draw_text(canvas, room, "Shift: fine  ·  Double-click: default  ·  Right-click: type",
                       FONT_SMALL, ALIGN_RIGHT, COLOUR_MUTED);
  if (help.title[0]) {
    const double used =
        10 + draw_text(canvas, room, help.title, FONT_BODY, ALIGN_LEFT, COLOUR_TEXT);
    room = (Rect){room.x + used, room.y, room.w - used, room.h};
  }
  const Colour said = panel->message_is_error ? COLOUR_ALERT : COLOUR_TEAL;
  draw_text(canvas, room, help.text, FONT_BODY, ALIGN_LEFT,
            panel->message[0] ? said : COLOUR_MUTED);
}

static Digest help_digest(const Panel *panel, const Widget *widget) {
  (void)widget;
  const Help help = help_of(panel);
  const Digest turnable = panel->input.hovered && panel->input.hovered->kind->right_press;
  return digest_with_text(digest_with_text(digest_with_text(turnable, help.title), help.text),
                          help.note);
}

const WidgetKind CARD = {.backdrop = draw_card};
const WidgetKind HEADING = {.backdrop = draw_heading};
const WidgetKind WELL = {.backdrop = draw_well};
const WidgetKind LOGO = {.backdrop = draw_logo};
const WidgetKind TAB = {.draw = draw_tab, .press = open_tab};
const WidgetKind SLOT = {.draw = draw_slot, .digest = slot_digest};
const WidgetKind HELP_LINE = {.draw = draw_help_line, .digest = help_digest};
