#!/bin/sh
# usage: project.sh [record]
# The Ardour project that each release saved still opens, and plays its notes and automation.
. tests/plugin/common.sh
. tests/hosts/ardour/common.sh
project=tests/release/piece

if [ "${1:-}" = record ]; then
  ardour_script tests/hosts/ardour/piece.lua
  rm -rf $project
  mkdir -p $project/interchange/piece/midifiles
  cp "$scratch"/piece/interchange/piece/midifiles/*.mid $project/interchange/piece/midifiles
  cp -R "$scratch/piece/plugins" $project
  # Ardour notes where it last exported to, and finds the project's own files without a path.
  sed "s|${scratch}[^\"]*||g" "$scratch/piece/piece.ardour" >$project/piece.ardour
  exit
fi

for saved in tests/release/[0-9]*/piece $project; do
  rm -rf "$scratch"/piece*
  cp -R "$saved" "$scratch/piece"
  ardour_script tests/release/project.lua
  "$BUILD/tests/hosts/judge_exports" "$scratch" 'piece_*'
done
