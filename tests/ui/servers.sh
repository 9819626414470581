# shellcheck shell=sh
# Private X and JACK servers for test scripts. Whatever `start` starts is stopped at the end.
. tests/plugin/common.sh

started=
stop_all() {
  for process in $started; do
    kill "$process" 2>/dev/null && wait "$process" 2>/dev/null
  done || true
  rm -rf "$scratch"
}
trap stop_all EXIT

# usage: start NAME COMMAND...
# Sets $pid, and keeps the output in $scratch/NAME.log.
start() {
  log=$scratch/$1.log
  shift
  "$@" >"$log" 2>&1 9>&- &
  pid=$!
  started="$pid $started"
}

# usage: await WHAT COMMAND...
await() {
  what=$1
  shift
  deadline=$(($(date +%s) + 30))
  until "$@" >/dev/null 2>&1; do
    [ "$(date +%s)" -lt $deadline ] || { tail "$scratch"/*.log && fail "gave up waiting for $what"; }
    sleep 0.05
  done
}

# usage: start_x WIDTHxHEIGHT
# Xvfb picks a free display, and writes its number once it listens. Without -noreset it would turn
# clients away each time the last one leaves.
start_x() {
  need Xvfb xvfb
  need xdotool xdotool
  start x Xvfb -displayfd 3 -screen 0 "$1x24" -nolisten tcp -noreset 3>"$scratch/display"
  await Xvfb test -s "$scratch/display"
  DISPLAY=:$(cat "$scratch/display")
  export DISPLAY
}

# JACK has room for eight names and keeps that of a server that crashed, so the name is the same on
# each run of one test from one folder. In synchronous mode a busy machine drops no period.
name_jack() {
  JACK_DEFAULT_SERVER=swipple-$(echo "$bundle $0" | cksum | cut -d' ' -f1)
  export JACK_DEFAULT_SERVER JACK_NO_START_SERVER=1 JACK_NO_AUDIO_RESERVATION=1
  export XDG_STATE_HOME="$scratch/state" # where swipple-jack saves a patch that would be lost
}

# All of a user's JACK servers share one store of metadata, so tests take turns.
start_jack() {
  need jackd jackd2
  exec 9>"${TMPDIR:-/tmp}/swipple-jack-tests-$(id -u).lock"
  flock 9
  name_jack
  start jackd jackd -n "$JACK_DEFAULT_SERVER" -r -S -t 5000 -d dummy -r 48000 -p 1024
  await jackd has_port system:playback_1
}

has_port() { jack_lsp | grep -qx "$1"; }

# Makes the locale de_DE.UTF-8, whose decimal mark is a comma, for programs that ask for it.
make_german() {
  [ -f /usr/share/i18n/locales/de_DE ] || skip "the German locale is missing (Debian's locales)"
  export LOCPATH="$scratch/locales"
  mkdir -p "$LOCPATH"
  localedef -i de_DE -f UTF-8 "$LOCPATH/de_DE.UTF-8"
}

# usage: point_at WINDOW NAME
# NAME is as tests/ui/where.c takes it.
point_at() {
  # shellcheck disable=SC2046
  xdotool mousemove --window "$1" $("$BUILD/tests/ui/where" "$2")
}

# usage: has_keyboard WINDOW
has_keyboard() { [ "$(xdotool getwindowfocus -f)" = "$1" ]; }

# usage: type_into WINDOW TEXT
# Waits until the window has taken the keyboard, and ends with Enter.
type_into() {
  await "the keyboard" has_keyboard "$1"
  xdotool type -- "$2"
  xdotool key Return
}
