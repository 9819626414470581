// The window's copy of the controls, and the one way by which it changes the host's.
#ifndef UI_MODEL_EDITOR_H
#define UI_MODEL_EDITOR_H

#include "core/params/params.h"

// Called only for what the user does.
typedef struct {
  void *context;
  void (*set)(void *context, ParamId id, float value);
  void (*touch)(void *context, ParamId id, bool held);
} ControlPorts;

typedef struct {
  ControlPorts ports;
  Patch patch;
  bool touched[PARAM_COUNT];
  unsigned revision; // counts changes of the patch
} Editor;

static inline float value_of(const Editor *editor, ParamId id) { return editor->patch.value[id]; }
static inline int choice_of(const Editor *editor, ParamId id) {
  return (int)editor->patch.value[id];
}
static inline double normalised_of(const Editor *editor, ParamId id) {
  return param_to_normalised(id, value_of(editor, id));
}

// A value from the host, which is not written back. Any value is safe.
void editor_receive(Editor *editor, ParamId id, float value);

// Begins or ends a gesture, which hosts record as automation.
void editor_touch(Editor *editor, ParamId id, bool held);
// Makes a gesture of its own unless the control is being touched.
void editor_write(Editor *editor, ParamId id, float value);

#endif
