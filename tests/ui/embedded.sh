#!/bin/sh
# Runs embedded.c on a display of its own, in a German locale.
. tests/ui/servers.sh
start_x 2600x1500
make_german
LC_ALL=de_DE.UTF-8 "$BUILD/tests/ui/embedded" "$bundle/swipple_ui.so"
