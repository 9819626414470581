#include "ui/model/editor.h"

void editor_receive(Editor *editor, ParamId id, float value) {
  value = param_clamp(id, value);
  if (value == value_of(editor, id)) return;
  editor->patch.value[id] = value;
  editor->revision++;
}

void editor_touch(Editor *editor, ParamId id, bool held) {
  if (editor->touched[id] == held) return;
  editor->touched[id] = held;
  editor->ports.touch(editor->ports.context, id, held);
}

void editor_write(Editor *editor, ParamId id, float value) {
  value = param_clamp(id, value);
  if (value == value_of(editor, id)) return;
  const bool was_touched = editor->touched[id];
  editor_touch(editor, id, true);
  editor_receive(editor, id, value);
  editor->ports.set(editor->ports.context, id, value);
  editor_touch(editor, id, was_touched);
}
