// A patch, and what it is called.
#ifndef UI_MODEL_SOUND_H
#define UI_MODEL_SOUND_H

#include "core/params/presets.h"
#include "files/patch_file.h"

typedef struct {
  char text[PATCH_NAME_SIZE]; // empty if the values have no name
  char bank[PATCH_NAME_SIZE], hint[PATCH_HINT_SIZE];
  Patch named; // the values that were given the name
} SoundName;

typedef struct {
  Patch patch;
  SoundName name;
} Sound;

Sound sound_named(const Patch *patch, const char *name, const char *bank, const char *hint);

typedef struct {
  const Preset *presets;
  size_t count;
} Bank;

// The instruments share one bank of factory presets, and the effects another.
Bank factory_bank(VariantId variant);

// Whether all that a preset sets is equal, to within the rounding of hosts.
bool sounds_alike(const Patch *a, const Patch *b);
bool same_name(const SoundName *a, const SoundName *b);

#endif
