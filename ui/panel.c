#include "ui/panel.h"

#include <stdlib.h>

#include "ui/pages/header.h"
#include "ui/pages/main_controls.h"
#include "ui/pages/modulation.h"
#include "ui/pages/more.h"
#include "ui/pages/physics.h"
#include "ui/pages/play.h"
#include "ui/pages/sound.h"
#include "ui/pages/stage.h"
#include "ui/panel_parts.h"
#include "ui/toolkit/input.h"
#include "ui/widgets/help_line.h"

static const double LONGEST_TICK = 0.25; // seconds; after a stall, the replay does not leap

static void lay_out(Panel *panel, Page page) {
  const Layout *layout = &(Layout){&panel->tree, &panel->editor, &panel->telemetry};
  tree_clear(&panel->tree);
  lay_out_header(layout, &panel->browser, &panel->files, panel->has_more);
  lay_out_stage(layout, &panel->pendulum);
  lay_out_main_controls(layout);
  const Rect bottom = {MARGIN + 4, TOP + PAGE_HEIGHT, PANEL_WIDTH - 32, 30};
  add_widget(&panel->tree, &HELP_LINE, bottom, "")->subject = &panel->name;
  switch (page) {
  case PAGE_SOUND: lay_out_sound(layout); break;
  case PAGE_PHYSICS: lay_out_physics(layout); break;
  case PAGE_MODULATION: lay_out_modulation(layout); break;
  case PAGE_PLAY: lay_out_play(layout, &panel->audition); break;
  case PAGE_MORE: lay_out_more(layout, panel->placed); break;
  case PAGE_PRESETS: lay_out_presets(layout, &panel->browser); break;
  default: lay_out_files(layout, &panel->files); break;
  }
}

// A new layout waits for the end of a drag, whose widget must stay where it is.
static void settle_layout(Panel *panel) {
  if (!panel->tree.layout_stale || panel->tree.input.held) return;
  lay_out(panel, panel->navigation.page);
  input_hover(&panel->tree);
}

static void find_placed_controls(Panel *panel) {
  const WidgetTree *tree = &panel->tree;
  for (Page page = 0; page < PAGE_MORE; page++) {
    lay_out(panel, page);
    for (const Widget *widget = tree->widgets; widget < tree->widgets + tree->count; widget++)
      if (widget->param != PARAM_NONE) panel->placed[widget->param] = true;
  }
  for (ParamId id = 0; id < PARAM_COUNT; id++) panel->has_more |= !panel->placed[id];
}

Panel *panel_create(PanelHost host) {
  Panel *panel = calloc(1, sizeof *panel);
  if (!panel) return NULL;
  panel->editor = (Editor){
      .ports = {host.context, host.set, host.touch}, .patch = patch_default(), .revision = 1};
  panel->telemetry.analysis = analysis_at_rest();
  panel->audition = audition_create(&panel->editor, (MidiPort){host.context, host.midi});
  panel->name.preset = -1;
  panel->tree.bounds = (Rect){0, 0, PANEL_WIDTH, PANEL_HEIGHT};
  panel->tree.input = (Input){.last.action = POINTER_LEAVE, .last_press.time = -INFINITY};
  panel->navigation.tree = &panel->tree;
  panel->pendulum.grip.audition = &panel->audition;
  panel->browser = (Browser){&panel->navigation, &panel->audition, &panel->name, 0};
  panel->files = (Files){.navigation = &panel->navigation,
                         .editor = &panel->editor,
                         .patch_name = &panel->name,
                         .context = host.context,
                         .open = host.open,
                         .save = host.save};
  find_placed_controls(panel);
  lay_out(panel, PAGE_SOUND);
  return panel;
}

void panel_destroy(Panel *panel) {
  if (!panel) return;
  audition_tick(&panel->audition, INFINITY);
  audition_stop(&panel->audition);
  for (ParamId id = 0; id < PARAM_COUNT; id++) editor_touch(&panel->editor, id, false);
  folder_clear(&panel->files.folder);
  afterglow_free(&panel->pendulum.afterglow);
  painter_free(&panel->painter);
  free(panel);
}

void panel_set_value(Panel *panel, ParamId id, float value) {
  editor_receive(&panel->editor, id, value);
}

void panel_show_snapshot(Panel *panel, const Snapshot *snapshot) {
  telemetry_receive(&panel->telemetry, snapshot);
}

void panel_name_patch(Panel *panel, const char *path) {
  patch_name_from_file(&panel->name, path, &panel->editor.patch);
  panel->changed = true;
}

void panel_pointer(Panel *panel, Pointer pointer) {
  settle_layout(panel);
  input_pointer(&panel->tree, pointer);
  settle_layout(panel);
  panel->changed = true;
}

void panel_key(Panel *panel, uint32_t key) {
  input_key(&panel->tree, key);
  settle_layout(panel);
  panel->changed = true;
}

bool panel_wants_keys(const Panel *panel) { return input_wants_keys(&panel->tree); }

void panel_tick(Panel *panel, double now) {
  const double elapsed = clamp(now - panel->now, 0, LONGEST_TICK);
  const bool frozen = choice_of(&panel->editor, PARAM_FREEZE);
  panel->now = now;
  panel->changed |= tree_tick(&panel->tree, elapsed);
  panel->changed |= audition_tick(&panel->audition, now);
  panel->changed |= telemetry_tick(&panel->telemetry, frozen, now, elapsed);
  panel->changed |= pendulum_view_tick(&panel->pendulum, &panel->telemetry, elapsed);
  if (panel->seen_revision == panel->editor.revision) return;
  panel->seen_revision = panel->editor.revision;
  patch_name_recognise(&panel->name, &panel->editor.patch);
  panel->changed = true;
}

Damage panel_paint(Panel *panel, double scale) {
  const bool changed = panel->changed;
  panel->changed = false;
  settle_layout(panel);
  afterglow_resize(&panel->pendulum.afterglow, scale);
  return painter_paint(&panel->painter, &panel->tree, scale, changed);
}

cairo_surface_t *panel_image(const Panel *panel) { return panel->painter.image; }
