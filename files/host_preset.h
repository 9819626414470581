// Presets as hosts save them: bare numbers by port symbol. Not for the audio thread.
#ifndef FILES_HOST_PRESET_H
#define FILES_HOST_PRESET_H

#include "files/patch_file.h"

// Starts from the defaults of the plugin with this URI, or fails if it is not one of Swipple's.
bool host_preset_begin(PatchFile *preset, const char *plugin, const char *name, Error *error);

// Takes the value as the port would. Unknown ports, the bypass and the trigger are left out.
void host_preset_set(PatchFile *preset, const char *symbol, float value);

#endif
