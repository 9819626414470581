#include <stdio.h>
#include <stdlib.h>

#include "ui/state.h"

static const double MESSAGE_SECONDS = 8;
static const double LONGEST_TICK = 0.25; // seconds; after a stall, the replay does not leap

Panel *panel_create(PanelHost host) {
  Panel *panel = calloc(1, sizeof *panel);
  if (!panel) return NULL;
  panel->host = host;
  panel->patch = patch_default();
  panel->audition = (Audition){.note = 48, .sounding = NO_NOTE};
  panel->name = (PatchName){.preset = -1, .stale = true};
  panel->input.last.action = POINTER_LEAVE;
  panel->input.last_press.time = -INFINITY;
  panel->view.analysis = analysis_at_rest();
  lay_out(panel);
  return panel;
}

void panel_destroy(Panel *panel) {
  if (!panel) return;
  audition_tick(panel, INFINITY);
  stop_note(panel);
  for (ParamId id = 0; id < PARAM_COUNT; id++) touch_control(panel, id, false);
  folder_clear(&panel->files.folder);
  afterglow_free(&panel->view.afterglow);
  cairo_surface_destroy(panel->image);
  cairo_surface_destroy(panel->backdrop);
  free(panel);
}

void panel_set_value(Panel *panel, ParamId id, float value) {
  value = param_clamp(id, value);
  if (value == value_of(panel, id)) return;
  panel->patch.value[id] = value;
  panel->name.stale = panel->changed = true;
}

void touch_control(Panel *panel, ParamId id, bool held) {
  if (panel->touched[id] == held) return;
  panel->touched[id] = held;
  panel->host.touch(panel->host.context, id, held);
}

void write_control(Panel *panel, ParamId id, float value) {
  value = param_clamp(id, value);
  if (value == value_of(panel, id)) return;
  const bool was_touched = panel->touched[id];
  touch_control(panel, id, true);
  panel_set_value(panel, id, value);
  panel->host.set(panel->host.context, id, value);
  touch_control(panel, id, was_touched);
}

void show_page(Panel *panel, Page page) {
  if (page < PAGE_PRESETS) panel->last_tab = page;
  panel->page = page;
  panel->layout_stale = true;
}

void show_message(Panel *panel, const char *text, bool is_error) {
  snprintf(panel->message, sizeof panel->message, "%s", text);
  panel->message_is_error = is_error;
  panel->message_ends = panel->now + MESSAGE_SECONDS;
  panel->changed = true;
}

void panel_tick(Panel *panel, double now) {
  const double elapsed = clamp(now - panel->now, 0, LONGEST_TICK);
  panel->now = now;
  if (panel->message[0] && now > panel->message_ends) show_message(panel, "", false);
  if (panel->name.stale) recognise_patch(panel);
  audition_tick(panel, now);
  view_tick(panel, elapsed);
}
