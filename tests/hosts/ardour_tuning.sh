#!/bin/sh
# An Ardour project keeps its scale through a change of preset, and opens where the scale's file is not.
. tests/plugin/common.sh
. tests/hosts/ardour/common.sh

cp -r tests/hosts/lv2/scale.lv2 "$LV2_PATH/"
ardour_script tests/hosts/ardour/scale.lua
rm -r "$LV2_PATH/scale.lv2"
ardour_script tests/hosts/ardour/reopen_scale.lua
"$BUILD/tests/hosts/judge_exports" "$scratch" 'scale_*'
