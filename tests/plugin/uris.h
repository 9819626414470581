// The released URIs, spelled out, so that a change to the table of variants fails the tests.
#ifndef TESTS_PLUGIN_URIS_H
#define TESTS_PLUGIN_URIS_H

#define SWIPPLE_STEREO_URI "urn:swipple:stereo"
#define SWIPPLE_CV_URI "urn:swipple:cv"
#define SWIPPLE_FX_URI "urn:swipple:fx"
#define SWIPPLE_FX_MONO_URI "urn:swipple:fx-mono"

#endif
