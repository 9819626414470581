#!/bin/sh
# The committed level table is what the engine measures today. Its first rows tell.
set -eu
[ "$("$BUILD/tools/calibrate" | head -n 100)" = "$(head -n 100 core/voice/level_table.inc)" ] || {
  echo 'The motion has changed. If that is meant, run "make calibrate".'
  exit 1
}
