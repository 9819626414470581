#include "ui/widgets/value_field.h"

#include "core/params/param_text.h"
#include "ui/toolkit/tree.h"

static void draw_value_field(Canvas *canvas, const Widget *widget) {
  draw_field(canvas, widget->rect, &widget->tree->typed, ALIGN_CENTRE);
}

static Digest value_field_digest(const Widget *widget) {
  return field_digest(&widget->tree->typed);
}

// A value that cannot be read leaves the field open, to be mended.
static void commit(const Widget *widget) {
  const Field *typed = &widget->tree->typed;
  char error[PARAM_ERROR_SIZE];
  float value = value_of(widget->editor, widget->param);
  if (!typed->selected && !param_parse(widget->param, typed->text, &value, error)) {
    show_message(widget->tree, error, true);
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

static const WidgetKind VALUE_FIELD = {
    .draw = draw_value_field, .digest = value_field_digest, .key = type};

void open_value_field(const Widget *control, Rect rect) {
  char text[PARAM_TEXT_SIZE];
  param_format(control->param, value_of(control->editor, control->param), text);
  field_set(&control->tree->typed, text);
  begin_popup(control->tree);
  Widget *field = add_widget(control->tree, &VALUE_FIELD, rect, "");
  field->editor = control->editor;
  field->param = control->param;
}
