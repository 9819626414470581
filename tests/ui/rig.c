#include "tests/ui/rig.h"

#include <stdio.h>
#include <stdlib.h>

enum { RATE = 48000, BLOCK = RATE / SNAPSHOT_RATE };

static void on_set(void *context, ParamId id, float value) {
  Rig *rig = context;
  rig->faults += !rig->touched[id];
  rig->writes[id]++;
  rig->all_writes++;
  rig->ports.value[id] = value;
  engine_set_param(rig->engine, id, value);
}

static void on_touch(void *context, ParamId id, bool held) {
  Rig *rig = context;
  rig->faults += rig->touched[id] == held;
  rig->touched[id] = held;
}

static void on_midi(void *context, const uint8_t bytes[3]) {
  Rig *rig = context;
  rig->notes_on += bytes[0] == 0x90 ? 1 : -1;
  rig->last_note = bytes[1];
  engine_midi(rig->engine, bytes, 3);
}

static bool on_file(void *context, const char *path, char error[PANEL_MESSAGE_SIZE]) {
  Rig *rig = context;
  snprintf(error, PANEL_MESSAGE_SIZE, "Refused");
  snprintf(rig->file, sizeof rig->file, "%s", path);
  return !rig->refuse_files;
}

Rig *rig_create(bool standalone) {
  Rig *rig = calloc(1, sizeof *rig);
  if (!rig) abort();
  PatchFileAction *files = standalone ? on_file : NULL;
  rig->panel = panel_create((PanelHost){rig, on_set, on_touch, on_midi, files, files});
  rig->engine = engine_create(RATE);
  if (!rig->panel || !rig->engine) abort();
  rig->ports = patch_default();
  rig->scale = 1;
  engine_watch(rig->engine, true);
  return rig;
}

void rig_destroy(Rig *rig) {
  panel_destroy(rig->panel);
  engine_destroy(rig->engine);
  free(rig);
}

void rig_set(Rig *rig, ParamId id, float value) {
  rig->ports.value[id] = value;
  engine_set_param(rig->engine, id, value);
  panel_set_value(rig->panel, id, value);
}

void rig_note(Rig *rig, int note, bool on) {
  engine_midi(rig->engine, (const uint8_t[]){on ? 0x90 : 0x80, (uint8_t)note, 100}, 3);
}

void rig_run(Rig *rig, double seconds) {
  for (long i = 0; i < lround(fmax(seconds * SNAPSHOT_RATE, 1)); i++) {
    float left[BLOCK], right[BLOCK];
    engine_render(rig->engine, &(EngineBuffers){.left = left, .right = right}, 0, BLOCK);
    Snapshot snapshot;
    if (engine_take_snapshot(rig->engine, &snapshot)) panel_show_snapshot(rig->panel, &snapshot);
    rig->now += 1.0 / SNAPSHOT_RATE;
    panel_tick(rig->panel, rig->now);
    rig->damage = panel_paint(rig->panel, rig->scale);
  }
}

void rig_show(Rig *rig, Page page) {
  static const char *const LABELS[PAGE_COUNT] = {"Sound", "Physics", "Modulation", "Play",
                                                 "More",  "Presets", "Open",       "Save"};
  if (page == PAGE_MORE) show_page(&rig->panel->navigation, page); // it may have no tab
  const Widget *button = rig_find(rig, page < PAGE_OPEN ? &TAB : &FILE_BUTTON, LABELS[page]);
  if (button) rig_click(rig, rect_centre(button->rect));
  rig_pointer(rig, POINTER_LEAVE, (Point){0, 0});
}

const Widget *rig_find(Rig *rig, const WidgetKind *kind, const char *label) {
  for (size_t i = rig->panel->tree.count; i-- > 0;) {
    const Widget *widget = &rig->panel->tree.widgets[i];
    if ((!kind || widget->kind == kind) && (!label || strcmp(widget->label, label) == 0))
      return widget;
  }
  return NULL;
}

const Widget *rig_control(Rig *rig, ParamId id) {
  for (size_t i = 0; i < rig->panel->tree.count; i++)
    if (rig->panel->tree.widgets[i].param == id) return &rig->panel->tree.widgets[i];
  return NULL;
}

Point rig_bob(Rig *rig, int bob) {
  return on_stage(rig_find(rig, &PENDULUM_VIEW, NULL),
                  pose_bob(launch_pose(&rig->panel->editor), bob));
}

void rig_pointer(Rig *rig, PointerAction action, Point at) {
  rig->now += 0.01;
  panel_pointer(rig->panel, (Pointer){action, at, rig->now, rig->fine});
}

void rig_click(Rig *rig, Point at) {
  rig->now += 0.5;
  rig_pointer(rig, POINTER_PRESS, at);
  rig_pointer(rig, POINTER_RELEASE, at);
}

void rig_drag(Rig *rig, Point from, Point to, double rest_seconds) {
  enum { STEPS = 10 };
  rig->now += 0.5;
  rig_pointer(rig, POINTER_PRESS, from);
  for (int i = 1; i <= STEPS; i++) {
    const double share = (double)i / STEPS;
    rig_pointer(rig, POINTER_MOVE, (Point){mix(from.x, to.x, share), mix(from.y, to.y, share)});
  }
  rig->now += rest_seconds;
  rig_pointer(rig, POINTER_RELEASE, to);
}

void rig_type(Rig *rig, const char *text) {
  for (; *text; text++) panel_key(rig->panel, (unsigned char)*text);
}
