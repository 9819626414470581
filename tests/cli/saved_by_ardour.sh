#!/bin/sh
# A preset that a real Ardour saved renders just as Ardour exported it.
. tests/plugin/common.sh
. tests/hosts/ardour/common.sh

ardour_script tests/cli/saved_by_ardour.lua
LV2_PATH=$HOME/.lv2 "$BUILD/bin/swipple" render --preset 'café DRONE' --duration 1 --format float \
  -o "$scratch/rendered.wav"
"$BUILD/tests/cli/same_sound" "$scratch/played.wav" "$scratch/rendered.wav"
