#!/bin/sh
# Sway, and pendulums below 20 Hz, take the very paths that they took in release 1.2.0.
. tests/plugin/common.sh
"$BUILD/tests/engine/slow_paths" | diff tests/engine/slow_paths.txt - ||
  fail "A slow path has changed. Users' projects depend on it, so this record is never made again."
