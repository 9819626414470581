#!/bin/sh
# In jalv.gtk3, in a German locale, xdotool turns a knob, types a value and drags a bob. The state
# that jalv then saves holds those changes and no others.
. tests/ui/servers.sh
need jalv.gtk3 jalv
need openbox openbox
start_x 1366x768
start_jack
make_german
export HOME="$scratch" LV2_PATH="${bundle%/*}" NO_AT_BRIDGE=1 GSETTINGS_BACKEND=memory
export DBUS_SESSION_BUS_ADDRESS=disabled:
start openbox openbox --sm-disable --startup "touch $scratch/managed"
await openbox test -e "$scratch/managed"

start jalv env LC_ALL=de_DE.UTF-8 jalv.gtk3 urn:swipple:stereo
await "the window" xdotool search --onlyvisible --classname '^swipple$'
window=$(xdotool search --onlyvisible --classname '^swipple$')
await "the window's full size" sh -c "xdotool getwindowgeometry $window | grep 1340x666"

point_at "$window" chaos
xdotool mousedown 1 mousemove_relative -- 0 -40 mouseup 1
point_at "$window" bob1
xdotool mousedown 1 mousemove_relative -- -150 -150 mouseup 1
point_at "$window" cutoff
xdotool click 3
type_into "$window" '1,5 kHz'
keyboard_is_back() { ! has_keyboard "$window"; }
await "the keyboard's return" keyboard_is_back

# usage: saved SYMBOL
saved() { grep -A1 "lv2:symbol \"$1\"" "$scratch/state/state.ttl" | sed -n 's/.*pset:value //p'; }
mkdir "$scratch/state"
xdotool key ctrl+s
await "the Save dialog" xdotool search --onlyvisible --name 'Save State'
dialog=$(xdotool search --onlyvisible --name 'Save State')
await "the dialog's focus" sh -c "[ \$(xdotool getactivewindow) = $dialog ]"
xdotool type "$scratch/state"
save() { test -s "$scratch/state/manifest.ttl" || { xdotool key Return && false; }; }
await "the saved state" save

near() { awk "BEGIN { exit !(($(saved "$1") - ($2)) ^ 2 <= $3 ^ 2) }" || fail "$1 is $(saved "$1")"; }
near chaos 0.5 0.0001
near cutoff 1500 0.01
near angle1 -135 1
near angle2 60 0
near damping 0.28 0.000001
