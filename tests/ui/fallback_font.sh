#!/bin/sh
# All text fits where Inter is missing, in the much wider DejaVu Sans.
. tests/plugin/common.sh

font=$(find /usr/share/fonts -name DejaVuSans.ttf | head -n 1)
[ -n "$font" ] || skip "DejaVu Sans is missing (Debian's fonts-dejavu-core)"
mkdir "$scratch/fonts"
cp "$font" "${font%.ttf}-Bold.ttf" "$scratch/fonts"
echo "<fontconfig><dir>$scratch/fonts</dir><cachedir>$scratch</cachedir></fontconfig>" \
  >"$scratch/fonts.conf"
FONTCONFIG_FILE=$scratch/fonts.conf "$BUILD/tests/ui/test_drawing" dejavu
