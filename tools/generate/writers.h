// Each writes its files under `root`, whose folders must exist.
#ifndef TOOLS_GENERATE_WRITERS_H
#define TOOLS_GENERATE_WRITERS_H

#include <stdio.h>

#include "tools/generate/bank.h"

// ttl/stereo.ttl, ttl/cv.ttl and ttl/groups.ttl
void write_plugins(const char *root);
// ttl/manifest.ttl and ttl/window.ttl
void write_manifest(const char *root);
// factory/presets/, and factory/manifest.ttl, which the build appends to the bundle's manifest
void write_preset_turtle(const char *root, const Factory *factory);
// factory/presets.c
void write_preset_table(const char *root, const Factory *factory);
// docs/parameters.md and docs/presets.md
void write_manual(const char *root, const Factory *factory);

// Opens ROOT/NAME.ttl, and declares the prefixes listed in `prefixes`, such as "lv2 rdfs".
FILE *turtle_open(const char *root, const char *name, const char *prefixes);

#endif
