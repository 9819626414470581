#include "ui/widgets/value_field.h"

#include <stdio.h>

#include "core/params/param_text.h"
#include "ui/toolkit/tree.h"

static void draw_value_field(Canvas *canvas, const Widget *widget) {
  draw_field(canvas, widget->rect, &widget->tree->typed, ALIGN_CENTRE);
}

static Digest value_field_digest(const Widget *widget) {
  return field_digest(&widget->tree->typed);
}

// A bare number takes the unit that the knob shows: 10 means 10 ms while it reads "5.0 ms". One
// that is then out of range, like 800 for "2.00 kHz", is in the control's own unit.
static bool read_value(ParamId id, const char *typed, float *value, char error[PARAM_ERROR_SIZE]) {
  char shown[PARAM_TEXT_SIZE], with_unit[FIELD_SIZE + PARAM_TEXT_SIZE];
  param_format(id, *value, shown);
  const char *unit = param_is_discrete(id) ? NULL : strchr(shown, ' ');
  snprintf(with_unit, sizeof with_unit, "%s%s", typed, unit ? unit : "");
  return param_parse(id, with_unit, value, error) || param_parse(id, typed, value, error);
}

// A value that cannot be read leaves the field open, to be mended.
static void commit(const Widget *widget) {
  const Field *typed = &widget->tree->typed;
  char error[PARAM_ERROR_SIZE], message[MESSAGE_SIZE];
  float value = value_of(widget->editor, widget->param);
  if (!typed->selected && !read_value(widget->param, typed->text, &value, error)) {
    snprintf(message, sizeof message, "%s%s", widget->label,
             error + strcspn(error, ":")); // for its symbol
    show_message(widget->tree, message, true);
    return;
  }
  editor_write(widget->editor, widget->param, value);
  close_popup(widget->tree);
}

static void type(const Widget *widget, uint32_t key) {
  if (key == KEY_ENTER)
    commit(widget);
  else
    field_key(&widget->tree->typed, key);
}

static void place_caret(const Widget *widget, const Pointer *pointer) {
  field_click(&widget->tree->typed, widget->rect, ALIGN_CENTRE, pointer->at);
}

static const WidgetKind VALUE_FIELD = {
    .draw = draw_value_field, .digest = value_field_digest, .press = place_caret, .key = type};

void open_value_field(const Widget *control, Rect rect) {
  char text[PARAM_TEXT_SIZE];
  param_format(control->param, value_of(control->editor, control->param), text);
  field_set(&control->tree->typed, text);
  begin_popup(control->tree);
  Widget *field = add_widget(control->tree, &VALUE_FIELD, rect, control->label);
  field->editor = control->editor;
  field->param = control->param;
}
