#!/bin/sh
# usage: takes.sh [record]
# Every preset gives the audio and the control voltages that takes.txt records, bit for bit.
. tests/plugin/common.sh
record=tests/release/takes.txt

"$BUILD/tests/release/takes" >"$scratch/now"
if [ "${1:-}" = record ]; then
  cp "$scratch/now" $record
  exit
fi
diff $record "$scratch/now" || fail "A take has changed. If that is meant, run make record-takes."
