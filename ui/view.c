// Takes the engine's pictures, and keeps the stage and the meters moving between them.
#include "ui/state.h"

static const double STALL_SECONDS = 0.6; // without a picture: the host has stopped the plugin
static const double ANALYSIS_SECONDS = 0.06, SWAY_STEP = 0.015;

static float finite_within(float value, float low, float high) {
  return isnan(value) ? 0 : clampf(value, low, high);
}

void panel_show_frame(Panel *panel, const Snapshot *frame) {
  View *view = &panel->view;
  Snapshot *kept = &view->frame;
  const float unseen[2] = {view->fresh ? kept->peak[0] : 0, view->fresh ? kept->peak[1] : 0};
  *kept = *frame;
  if (kept->pendulums > 2) kept->pendulums = 2;
  if (kept->points > SNAPSHOT_POINTS) kept->points = SNAPSHOT_POINTS;
  for (int i = 0; i < 2; i++) {
    kept->peak[i] = maxf(finite_within(kept->peak[i], 0, 1), unseen[i]);
    kept->sway[i] = finite_within(kept->sway[i], -1, 1);
  }
  kept->pitch = finite_within(kept->pitch, 0, 1e5f);
  kept->wave_rate = finite_within(kept->wave_rate, 0, 1e6f);
  kept->lfo = finite_within(kept->lfo, -1, 1);
  kept->amp_envelope = finite_within(kept->amp_envelope, 0, 1);
  kept->mod_envelope = finite_within(kept->mod_envelope, 0, 1);
  view->fresh = true;
}

static void follow_sway(View *view) {
  const Point bob = {view->frame.sway[0], -view->frame.sway[1]};
  if (view->sway_count && distance(bob, view->sway[view->sway_count - 1]) < SWAY_STEP) return;
  if (view->sway_count == SWAY_POINTS)
    memmove(view->sway, view->sway + 1, --view->sway_count * sizeof *view->sway);
  view->sway[view->sway_count++] = bob;
}

// Silence needs measuring once; a sound, at half the pictures' rate.
static void analyse(View *view, double now, bool was_sounding) {
  const bool sounding = view->frame.pendulums > 0;
  if (sounding ? now - view->analysed < ANALYSIS_SECONDS : !was_sounding) return;
  analysis_take(&view->analysis, &view->frame, fmin(now - view->analysed, 2 * ANALYSIS_SECONDS));
  view->analysed = now;
}

void view_tick(Panel *panel, double elapsed) {
  View *view = &panel->view;
  const bool frozen = choice_of(panel, PARAM_FREEZE), was_sounding = view->replay.track_count > 0;
  if (view->fresh || frozen) {
    view->arrived = panel->now;
  } else if (was_sounding && panel->now - view->arrived > STALL_SECONDS) {
    view->frame = (Snapshot){.sway = {view->frame.sway[0], view->frame.sway[1]}};
    view->fresh = true;
  }
  const bool fading = afterglow_fade(&view->afterglow, elapsed);
  if (view->fresh || (frozen && view->replay.slowed)) {
    replay_offer(&view->replay, &view->frame, frozen);
    if (view->replay.slowed) afterglow_add(&view->afterglow, &view->frame);
    analyse(view, panel->now, was_sounding);
    follow_sway(view);
    view->version += was_sounding || is_sounding(panel);
  }
  replay_advance(&view->replay, elapsed);
  view->version += fading || view->replay.slowed;

  const Analysis *analysis = &view->analysis;
  const bool metering = fmax(analysis->held[0], analysis->held[1]) > LEVEL_FLOOR_DB;
  analysis_follow_level(&view->analysis, view->fresh ? &view->frame : NULL, elapsed);
  panel->changed |= view->fresh || fading || metering || view->replay.slowed;
  view->fresh = false;
}
