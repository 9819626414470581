#!/bin/sh
# lv2lint finds no failure in any of the plugins. Debian 12 does not package it.
. tests/plugin/common.sh
command -v lv2lint >/dev/null || skip "lv2lint is not on the PATH"

mkdir "$scratch/lv2"
ln -s "$bundle" "$scratch/lv2/"
# Without a display it leaves the window closed, and reads only its description and its library.
# LV2 has deprecated ui:resize, but older hosts size the window by it.
env -u DISPLAY LV2_PATH="$scratch/lv2:/usr/lib/lv2" \
  lv2lint -M nopack -S warn -t 'UI Resize*' \
  urn:swipple:stereo urn:swipple:cv urn:swipple:fx urn:swipple:fx-mono
