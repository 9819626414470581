// What a patch makes of each control: whether it acts at all, and how far it is modulated.
#ifndef UI_MODEL_RELEVANCE_H
#define UI_MODEL_RELEVANCE_H

#include "core/params/variants.h"

// Whether the window shows this at all. The effects hide what has no use in them, and the
// instruments what needs an input.
bool is_offered(VariantId variant, ParamId id);
bool is_choice_offered(VariantId variant, ParamId id, int choice);

// NULL if the control acts. Otherwise what it waits for, such as "Needs Drone mode."
const char *why_inactive(VariantId variant, const Patch *patch, ParamId id);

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
bool slot_is_active(const Patch *patch, int slot);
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
