#!/bin/sh
# Twenty swipple-jack that are told to stop at once, as at a logout, all end, and the server lives.
. tests/ui/servers.sh
start_jack

has_ended() { ! grep -qs '^State:.[^Z]' "/proc/$1/status"; }

clients=
for number in $(seq 20); do
  start "client$number" "$BUILD/bin/swipple-jack" --no-window --name "client$number"
  clients="$clients $pid"
  await "client $number" grep -q playing "$scratch/client$number.log"
done
# A client that hangs takes no further SIGTERM, and keeps the server from ending too.
# shellcheck disable=SC2086
trap 'kill -KILL $clients 2>/dev/null; stop_all' EXIT
# shellcheck disable=SC2086
kill $clients
for client in $clients; do
  await "process $client to end" has_ended "$client"
  wait "$client" || fail "a client ended with status $?"
done
trap stop_all EXIT
[ "$(timeout 30 jack_lsp | cut -d: -f1 | uniq)" = system ] || fail "the server is not as it was"
