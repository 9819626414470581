// What a patch's slots move, and how far.
#ifndef UI_MODEL_MODULATION_H
#define UI_MODEL_MODULATION_H

#include "core/params/params.h"

ModSource slot_source(const Patch *patch, int slot);
ModTarget slot_target(const Patch *patch, int slot);
// It has a source and a target. An active one has an amount too.
bool slot_is_wired(const Patch *patch, int slot);
bool slot_is_active(const Patch *patch, int slot);

// Whether the control acts only as a note begins, so that a held note does not show its change.
bool shapes_onset(const Patch *patch, ParamId id);

// The lowest and highest normalised values that modulation can reach.
typedef struct {
  bool modulated;
  float low, high;
} Reach;
Reach modulation_reach(const Patch *patch, ParamId id);

// The LFO and the wheel are each part of "LFO by wheel", and any source is part of itself.
bool source_is_part_of(ModSource part, ModSource whole);
// Whether a slot or the filter reads the source, by itself or as part of another.
bool uses_source(const Patch *patch, ModSource source);
// The knob whose ring shows a target: Semitone for the pitch, and Gain for the level.
ParamId knob_of_target(ModTarget target);
enum { FULL_PITCH_SEMITONES = 48 }; // at an amount of 1, and with the amount's square below that
float semitones_of_amount(float amount);
// How far the slot turns that knob while its source has this value, in normalised units.
float slot_turn(const Patch *patch, int slot, float source);

typedef struct {
  ParamId control;
  ModSource source;
} MacroSource;
extern const MacroSource MACRO_SOURCES[MACROS];

#endif
