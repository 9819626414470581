#!/bin/sh
# Under a private PipeWire, swipple-jack plays, takes CV, follows a new sample rate, and saves its
# patch when the server stops.
. tests/ui/servers.sh
need pipewire pipewire
need pw-jack pipewire-jack

export XDG_RUNTIME_DIR="$scratch" XDG_STATE_HOME="$scratch/state" XDG_CONFIG_HOME="$scratch/config"
export PIPEWIRE_RUNTIME_DIR="$scratch" PIPEWIRE_REMOTE=swipple-test DBUS_SESSION_BUS_ADDRESS=disabled:
start pipewire pipewire -c "$PWD/tests/jack/pipewire.conf"
server=$pid
await PipeWire test -S "$scratch/swipple-test"
start keys pw-jack "$BUILD/bin/swipple-jack" --no-window --no-connect --set chaos=0.125
await swipple-jack grep -q playing "$scratch/keys.log"

# Without real-time priority PipeWire drops periods on a busy machine, which spoils a recording.
plays() { timeout 25 pw-jack "$BUILD/tests/jack/probe" swipple "$1" >>"$scratch/probe.log" 2>&1; }
await "a note" plays 'note_*'
await "pitch CV" plays keys_take_pitch_cv
pw-metadata -n settings 0 clock.force-rate 32000 >/dev/null
plays_at_32000() { plays 'note_*' && tail -n 5 "$scratch/probe.log" | grep -q 'at 32000 Hz'; }
await "a note at the new rate" plays_at_32000

kill "$server"
! wait "$pid" || fail "losing the server gave exit status 0"
grep -qx 'chaos = 0.125' "$(sed -n 's/.*saved in //p' "$scratch/keys.log")" ||
  fail "it said $(cat "$scratch/keys.log")"
