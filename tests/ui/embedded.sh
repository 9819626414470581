#!/bin/sh
# The window exports one symbol. Then embedded.c runs on its own display, in a German locale.
. tests/ui/servers.sh
exports=$(nm --dynamic --defined-only --format=posix "$bundle/swipple_ui.so" | cut -d' ' -f1 | xargs)
[ "$exports" = lv2ui_descriptor ] || fail "it exports: $exports"

start_x 2700x1500
make_german
setxkbmap de # for its dead keys
HOME=$scratch LC_ALL=de_DE.UTF-8 "$BUILD/tests/ui/embedded" "$bundle/swipple_ui.so"
