// What an engine holds. Only the engine's own files include this.
#ifndef CORE_ENGINE_STATE_H
#define CORE_ENGINE_STATE_H

#include "core/effects/effects.h"
#include "core/engine_buffers.h"
#include "core/output/cc_out.h"
#include "core/output/cv_out.h"
#include "core/output/scope.h"
#include "core/output/wet_dry.h"
#include "core/router.h"

typedef struct Engine {
  Context context;
  Allocator allocator;
  CvIn cv_in;
  CvOut cv_out;
  CcOut cc_out;
  Scope scope;
  WetDry wet_dry;
  int into_tick; // frames
  uint32_t matrix_revision, hidden_faults;
  bool restart_due, trigger_due, routing_due, silence_due, watched;
  // The rest outlives a reset.
  Router router; // the next instrument may still hold its notes
  LanePool *pool;
  Effects *effects;
} Engine;

static inline Voices engine_voices(Engine *e) {
  return (Voices){&e->allocator, &e->context, e->pool};
}

static inline bool engine_is_effect(const Engine *e) {
  return variant_is_effect(e->context.variant);
}

// Not at each engine_set_param, so that controls that are set together change together.
static inline void engine_follow_routing(Engine *e) {
  if (e->routing_due) router_follow_controls(&e->router, engine_voices(e));
  e->routing_due = false;
}

static inline const float *engine_right_input(const Engine *e, const EngineBuffers *buffers) {
  return buffers->in[e->context.variant == VARIANT_FX_MONO ? 0 : 1];
}

#endif
