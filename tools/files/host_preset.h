// Presets as hosts save them: bare numbers by port symbol. Not for the audio thread.
#ifndef TOOLS_FILES_HOST_PRESET_H
#define TOOLS_FILES_HOST_PRESET_H

#include "tools/files/patch_file.h"

// Starts from the defaults of the plugin with this URI, or fails if it is not one of Swipple's.
bool host_preset_begin(PatchFile *preset, const char *plugin, const char *name, Problem *problem);

// Takes the value as the port would. Unknown ports, the bypass and the trigger are left out.
void host_preset_set(PatchFile *preset, const char *symbol, float value);

// Carla writes no LV2 presets, but XML of its own: a plugin's state (.carxs), or a project
// (.carxp), which must hold one Swipple.
bool carla_preset_read(const char *path, PatchFile *preset, Problem *problem);

#endif
