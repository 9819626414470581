#!/bin/sh
# The level table belongs to the motion as it is now, in every line.
. tests/plugin/common.sh
"$BUILD/tools/calibrate" >"$scratch/table"
diff core/voice/level_table.inc "$scratch/table" >"$scratch/changes" ||
  fail "$(head "$scratch/changes")
The motion has changed: run make calibrate."
