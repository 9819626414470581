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

static EditState state_of(const Editor *editor) {
  return (EditState){{editor->patch, editor->name}, editor->spare};
}

void editor_rest(Editor *editor) {
  if (!editor->host_is_loading) editor->seen = state_of(editor).sound;
}

void editor_begin_host_load(Editor *editor, bool certain) {
  editor->load_is_certain = certain || (editor->host_is_loading && editor->load_is_certain);
  editor->host_is_loading = true;
}

void editor_end_host_load(Editor *editor) {
  const bool is_preset =
      editor->load_is_certain || (editor->name.text[0] && !editor_is_edited(editor));
  if (editor->host_is_loading && is_preset && !sounds_alike(&editor->seen.patch, &editor->patch)) {
    Step step = {.before = {editor->seen, editor->spare}, .after = state_of(editor), .whole = true};
    for (ParamId id = 0; id < PARAM_COUNT; id++) step.written[id] = param_is_sound(id);
    history_add(&editor->history, &step);
  }
  editor->host_is_loading = false;
  editor_rest(editor);
}

static Step *open_step(Editor *editor) {
  if (!editor->step_is_open) editor_end_host_load(editor);
  if (!editor->step_is_open) editor->step = (Step){.before = state_of(editor)};
  editor->step_is_open = true;
  return &editor->step;
}

static void send(Editor *editor, ParamId id, float value) {
  if (value == value_of(editor, id) || !variant_has(editor->variant, id)) return;
  editor_receive(editor, id, value);
  editor->ports.set(editor->ports.context, id, value);
}

void editor_write(Editor *editor, ParamId id, float value) {
  value = param_clamp(id, value);
  if (value == value_of(editor, id)) return;
  const bool was_touched = editor->touched[id];
  editor_touch(editor, id, true);
  if (id != PARAM_TRIGGER) open_step(editor)->written[id] = true;
  send(editor, id, value);
  editor_touch(editor, id, was_touched);
}

void editor_load_control(Editor *editor, ParamId id, float value) {
  open_step(editor)->written[id] = true;
  send(editor, id, param_clamp(id, value));
}

void editor_load(Editor *editor, const Sound *sound) {
  open_step(editor)->whole = true;
  for (ParamId id = 0; id < PARAM_COUNT; id++)
    if (param_is_sound(id)) editor_load_control(editor, id, sound->patch.value[id]);
  editor_name(editor, &sound->name);
}

void editor_name(Editor *editor, const SoundName *name) {
  editor->name = *name;
  editor->revision++;
}

bool editor_is_edited(const Editor *editor) {
  return editor->name.text[0] && !sounds_alike(&editor->patch, &editor->name.named);
}

void editor_copy_to_spare(Editor *editor) {
  open_step(editor)->whole = true;
  editor->spare = (Spare){state_of(editor).sound, true, editor->spare.on_b};
  editor->revision++;
}

void editor_switch_sides(Editor *editor) {
  const Spare other = editor->spare;
  editor_copy_to_spare(editor);
  editor->spare.on_b = !other.on_b;
  if (other.exists) editor_load(editor, &other.sound);
}

void editor_end_step(Editor *editor, bool continues) {
  if (!editor->step_is_open) return;
  editor->step_is_open = false;
  editor->step.after = state_of(editor);
  if (!continues || !history_merge(&editor->history, &editor->step))
    history_add(&editor->history, &editor->step);
  editor_rest(editor);
}

static void return_to(Editor *editor, const Step *step, const EditState *state) {
  for (ParamId id = 0; id < PARAM_COUNT; id++)
    if (step->written[id]) send(editor, id, state->sound.patch.value[id]);
  if (step->whole) {
    editor->spare = state->spare;
    editor_name(editor, &state->sound.name);
  }
  editor_rest(editor);
}

void editor_undo(Editor *editor) {
  editor_end_host_load(editor);
  const Step *step = history_undo(&editor->history);
  if (step) return_to(editor, step, &step->before);
}

void editor_redo(Editor *editor) {
  editor_end_host_load(editor);
  const Step *step = history_redo(&editor->history);
  if (step) return_to(editor, step, &step->after);
}
