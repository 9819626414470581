#!/bin/sh
# In a real Ardour, both effects fit their tracks, stay in time, follow automation, and export the
# same twice.
. tests/plugin/common.sh
. tests/hosts/ardour/common.sh

ardour_script tests/hosts/ardour/effect.lua
"$BUILD/tests/hosts/judge_exports" "$scratch" 'effect_*'
