#!/bin/sh
# Times a pack of 200 four-second samples of Init, on every core and on one.
. tests/plugin/common.sh

# usage: milliseconds OPTION...
milliseconds() {
  start=$(date +%s%N)
  "$BUILD/bin/swipple" pack --notes C2..C#6 --every 1 --velocities 4 --duration 4 --hold 4 "$@" \
    -o "$scratch/pack.sfz" 2>"$scratch/log" || fail "$(cat "$scratch/log")"
  echo $((($(date +%s%N) - start) / 1000000))
}

all=$(milliseconds)
one=$(milliseconds --jobs 1)
echo "A pack of 200 four-second samples takes $all ms on $(nproc) cores, $((100 * all / one))% of" \
  "its time on one."
