#include "ui/widgets/help_line.h"

#include "core/params/presets.h"
#include "ui/model/patch_name.h"
#include "ui/model/relevance.h"
#include "ui/toolkit/tree.h"

typedef struct {
  const char *title, *text, *note;
} Help;

static Help help_of(const Widget *line) {
  const WidgetTree *tree = line->tree;
  const PatchName *name = line->subject;
  const Widget *widget = tree->input.held ? tree->input.held : tree->input.hovered;
  if (tree->popup) widget = &tree->widgets[tree->count - 1];
  if (tree->message.text[0]) return (Help){"", tree->message.text, ""};
  if (widget && widget->param != PARAM_NONE) {
    const char *reason = why_inactive(&widget->editor->patch, widget->param);
    const ParamInfo *info = &param_table[widget->param];
    return (Help){info->name, info->help, reason ? reason : ""};
  }
  if (widget && widget->help) return (Help){widget->label, widget->help, ""};
  if (name->preset >= 0) return (Help){"", factory_presets[name->preset].hint, ""};
  return (Help){"", "Drag a bob to set its launch pose, or press Audition to hear a note.", ""};
}

static void draw_help_line(Canvas *canvas, const Widget *widget) {
  const Help help = help_of(widget);
  Rect room = widget->rect;
  const Widget *hovered = widget->tree->input.hovered;
  if (help.note[0])
    room.w -= 16 + draw_text(canvas, room, help.note, FONT_BODY, ALIGN_RIGHT, COLOUR_AMBER);
  else if (hovered && hovered->kind->right_press && !widget->tree->message.text[0])
    room.w -=
        16 + draw_text(canvas, room, "Shift: fine  ·  Double-click: default  ·  Right-click: type",
                       FONT_SMALL, ALIGN_RIGHT, COLOUR_MUTED);
  if (help.title[0]) {
    const double used =
        10 + draw_text(canvas, room, help.title, FONT_BODY, ALIGN_LEFT, COLOUR_TEXT);
    room = (Rect){room.x + used, room.y, room.w - used, room.h};
  }
  const Colour said = widget->tree->message.is_error ? COLOUR_ALERT : COLOUR_TEAL;
  draw_text(canvas, room, help.text, FONT_BODY, ALIGN_LEFT,
            widget->tree->message.text[0] ? said : COLOUR_MUTED);
}

static Digest help_digest(const Widget *widget) {
  const Help help = help_of(widget);
  const Digest turnable =
      widget->tree->input.hovered && widget->tree->input.hovered->kind->right_press;
  return digest_with_text(digest_with_text(digest_with_text(turnable, help.title), help.text),
                          help.note);
}

const WidgetKind HELP_LINE = {.draw = draw_help_line, .digest = help_digest};
