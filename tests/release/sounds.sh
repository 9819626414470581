#!/bin/sh
# usage: sounds.sh [record]
# Every preset of the instrument, and a saved patch, sounds as sounds.txt records: within 3
# cents, 1 dB in level and 2 dB in each band.
. tests/plugin/common.sh
export LC_ALL=C
record=tests/release/sounds.txt

# usage: measure PRESET
measure() {
  "$BUILD/bin/swipple" render --preset "$1" --note A2 --duration 2.4 --hold 1.6 --format float \
    -o "$scratch/audio.wav" --cv "$scratch/cv.wav" 2>"$scratch/message" ||
    fail "$(cat "$scratch/message")"
  figures=$("$BUILD/tests/release/sound" "$scratch/audio.wav" "$scratch/cv.wav")
  echo "$figures  $1"
}

{
  echo "# A2, held for 1.6 s of 2.4 s. Written by \`make record-sounds\`. Levels are in dB RMS."
  echo "# strongest | left, in thirds | share in the band up to         | right | bob 2's"
  echo "# line, Hz    1      2      3    283    800   2263   6400  20000               x"
  grep -L '^plugin = fx' presets/*.swipple | xargs sed -n 's/^name *= *//p' |
    while read -r name; do measure "$name"; done
  measure tests/release/saved.swipple
} >"$scratch/now"

if [ "${1:-}" = record ]; then
  cp "$scratch/now" $record
  exit
fi

awk -v figures=11 '
  function differs(column, was, now) {
    if (column == 1) return now < was / 1.0017 || now > was * 1.0017
    limit = column >= 5 && column <= 9 ? 2 : 1
    return now - was > limit || was - now > limit
  }
  /^#/ { next }
  { name = ""; for (i = figures + 1; i <= NF; i++) name = name " " $i }
  NR == FNR { recorded[name] = $0; next }
  !(name in recorded) { print "not recorded:" name; faults++; next }
  {
    split(recorded[name], was)
    for (i = 1; i <= figures && !differs(i, was[i], $i); i++) {}
    if (i <= figures) { print "was " recorded[name] "\nnow " $0; faults++ }
    delete recorded[name]
  }
  END { for (name in recorded) { print "gone:" name; faults++ }; exit faults > 0 }
' $record "$scratch/now" || fail "A sound has changed. If that is meant, run make record-sounds."
