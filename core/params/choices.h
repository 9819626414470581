// What the numbers of each choice control mean. Projects store the numbers: append only.
#ifndef CORE_PARAMS_CHOICES_H
#define CORE_PARAMS_CHOICES_H

typedef enum { MODE_POLY, MODE_MONO, MODE_DRONE } Mode;
typedef enum { RESTART_ON_PLAY, RESTART_NEVER } Restart;
typedef enum { FILTER_OFF, FILTER_LOW, FILTER_BAND, FILTER_HIGH, FILTER_STEEP } FilterType;
typedef enum { LFO_SINE, LFO_TRIANGLE, LFO_RAMP_UP, LFO_RAMP_DOWN, LFO_SQUARE, LFO_STEPS } LfoShape;

// X(label, length in quarter notes). A bar is four of them, whatever the host's metre.
#define TEMPO_DIVISIONS(X)                                                                         \
  X("Free", 0)                                                                                     \
  X("16 bars", 64)                                                                                 \
  X("8 bars", 32)                                                                                  \
  X("4 bars", 16)                                                                                  \
  X("2 bars", 8)                                                                                   \
  X("1 bar", 4)                                                                                    \
  X("1/2", 2)                                                                                      \
  X("1/4 dotted", 1.5)                                                                             \
  X("1/4", 1)                                                                                      \
  X("1/8 dotted", 0.75)                                                                            \
  X("1/4 triplet", 2.0 / 3)                                                                        \
  X("1/8", 0.5)                                                                                    \
  X("1/8 triplet", 1.0 / 3)                                                                        \
  X("1/16", 0.25)

// X(id, label, whether it spans -1 to 1 rather than 0 to 1)
#define MOD_SOURCES(X)                                                                             \
  X(NONE, "None", false)                                                                           \
  X(AMP_ENVELOPE, "Amp envelope", false)                                                           \
  X(MOD_ENVELOPE, "Mod envelope", false)                                                           \
  X(VELOCITY, "Velocity", false)                                                                   \
  X(KEY, "Key", true)                                                                              \
  X(WHEEL, "Wheel", false)                                                                         \
  X(PRESSURE, "Pressure", false)                                                                   \
  X(SLIDE, "Slide", false)                                                                         \
  X(RANDOM, "Random", true)                                                                        \
  X(LFO, "LFO", true)                                                                              \
  X(SWAY_X, "Sway x", true)                                                                        \
  X(SWAY_Y, "Sway y", true)                                                                        \
  X(LFO_BY_WHEEL, "LFO by wheel", true)                                                            \
  X(LFO_BY_PRESSURE, "LFO by pressure", true)

// X(id, label, the control whose knob it turns)
#define MOD_TARGETS(X)                                                                             \
  X(NONE, "None", PARAM_NONE)                                                                      \
  X(CHAOS, "Chaos", PARAM_CHAOS)                                                                   \
  X(DRIVE, "Drive", PARAM_DRIVE)                                                                   \
  X(DAMPING, "Damping", PARAM_DAMPING)                                                             \
  X(DRAG, "Drag", PARAM_DRAG)                                                                      \
  X(LOCK, "Lock", PARAM_LOCK)                                                                      \
  X(GRAVITY, "Gravity", PARAM_GRAVITY)                                                             \
  X(LENGTH_RATIO, "Length ratio", PARAM_LENGTH_RATIO)                                              \
  X(MASS_RATIO, "Mass ratio", PARAM_MASS_RATIO)                                                    \
  X(ANGLE1, "Angle 1", PARAM_ANGLE1)                                                               \
  X(ANGLE2, "Angle 2", PARAM_ANGLE2)                                                               \
  X(PITCH, "Pitch", PARAM_NONE)                                                                    \
  X(TILT, "Tilt", PARAM_TILT)                                                                      \
  X(SYNC, "Sync", PARAM_SYNC)                                                                      \
  X(FORMANT, "Formant", PARAM_FORMANT)                                                             \
  X(BRIGHT, "Bright", PARAM_BRIGHT)                                                                \
  X(ROTATION, "Rotation", PARAM_ROTATION)                                                          \
  X(FOLD, "Fold", PARAM_FOLD)                                                                      \
  X(CUTOFF, "Cutoff", PARAM_CUTOFF)                                                                \
  X(LEVEL, "Level", PARAM_NONE)                                                                    \
  X(PAN, "Pan", PARAM_PAN)                                                                         \
  X(RESONANCE, "Resonance", PARAM_RESONANCE)                                                       \
  X(FOLD_SYMMETRY, "Symmetry", PARAM_FOLD_SYMMETRY)                                                \
  X(BOB, "Bob", PARAM_BOB)                                                                         \
  X(WIDTH, "Width", PARAM_WIDTH)                                                                   \
  X(TWIN, "Twin", PARAM_TWIN)                                                                      \
  X(SATURATION, "Saturation", PARAM_SATURATION)                                                    \
  X(FOCUS, "Focus", PARAM_FOCUS)                                                                   \
  X(BREATH, "Breath", PARAM_BREATH)                                                                \
  X(SUB, "Sub", PARAM_SUB)

#define AS_SOURCE(id, ...) SOURCE_##id,
typedef enum { MOD_SOURCES(AS_SOURCE) SOURCE_COUNT } ModSource;
#undef AS_SOURCE

#define AS_TARGET(id, ...) TARGET_##id,
typedef enum { MOD_TARGETS(AS_TARGET) TARGET_COUNT } ModTarget;
#undef AS_TARGET

#endif
