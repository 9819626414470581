#!/bin/sh
# swipple-jack's window opens a patch file, changes it and saves it, in a German locale.
. tests/ui/servers.sh
start_x 1366x768
start_jack
make_german
printf 'fold = 0.25\r\n' >"$scratch/first.swipple"

start standalone env LC_ALL=de_DE.UTF-8 "$BUILD/bin/swipple-jack" --set drag=0.5
await "the window" xdotool search --onlyvisible --classname '^swipple$'
window=$(xdotool search --onlyvisible --classname '^swipple$')

# usage: type_after NAME BUTTON TEXT
# The keys are sent as a host would forward them, so they queue up behind the click.
type_after() {
  point_at "$window" "$1"
  xdotool click "$2"
  xdotool type --window "$window" "$3"
  xdotool key --window "$window" Return
}
point_at "$window" Presets
xdotool click 1
type_after "Presets/Open file" 1 "$scratch/first"
type_after chaos 3 0,625
type_after "Presets/Save file" 1 "$scratch/second"
await "the saved file" test -s "$scratch/second.swipple"

settings=$(grep -v '^#' "$scratch/second.swipple" | xargs)
[ "$settings" = 'chaos = 0.625 fold = 0.25' ] || fail "it saved: $settings"
"$BUILD/bin/swipple" render -o "$scratch/file.wav" --duration 0.2 --preset "$scratch/second.swipple"
"$BUILD/bin/swipple" render -o "$scratch/set.wav" --duration 0.2 --set chaos=0.625 --set fold=0.25
cmp "$scratch/file.wav" "$scratch/set.wav"

xdotool windowclose "$window"
wait "$pid" || fail "closing the window gave exit status $?"
