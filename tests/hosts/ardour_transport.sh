#!/bin/sh
# On a bus of a real Ardour, Swipple follows the tempo and the bar, exports the same twice, and plays
# on through a locate.
. tests/plugin/common.sh
. tests/hosts/ardour/common.sh

ardour_script tests/hosts/ardour/bus.lua
"$BUILD/tests/hosts/judge_exports" "$scratch" 'bus_*'
