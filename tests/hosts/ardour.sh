#!/bin/sh
# A real Ardour, without a screen, loads Swipple, automates it, exports, reopens and exports again.
. tests/plugin/common.sh
. tests/hosts/ardour/common.sh

ardour_script tests/hosts/ardour/piece.lua
ardour_script tests/hosts/ardour/reopen.lua
ardour_script tests/hosts/ardour/features.lua
for tests in 'piece_*' 'export_*' 'controllers_*'; do
  "$BUILD/tests/hosts/judge_exports" "$scratch" "$tests"
done
