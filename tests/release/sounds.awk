# usage: awk -f sounds.awk [-v complete=1] ROUGHLY RECORD NOW
# Each recorded sound holds within 3 cents, 1 dB in level and 2 dB in each band. Those that ROUGHLY
# names hold within 4 dB and 5 dB, at any pitch. Against an earlier release, a band is compared only
# if it has a real share of the sound. With `complete`, no sound may be missing from the record.
function differs(column, was, now, rough) {
  if (column == 1) return !rough && (now < was / 1.0017 || now > was * 1.0017)
  is_band = column >= 5 && column <= 9
  if (is_band && !complete && was < -25 && now < -25) return 0
  limit = is_band ? (rough ? 5 : 2) : (rough ? 4 : 1)
  return now - was > limit || was - now > limit
}

BEGIN { figures = 11 }
/^#/ { next }
FILENAME == ARGV[1] { roughly[" " $0]; next }
{ name = ""; for (i = figures + 1; i <= NF; i++) name = name " " $i }
FILENAME == ARGV[2] { recorded[name] = $0; next }
!(name in recorded) { if (complete) { print "not recorded:" name; faults++ }; next }
{
  split(recorded[name], was)
  for (i = 1; i <= figures && !differs(i, was[i], $i, name in roughly); i++) {}
  if (i <= figures) { print "was " recorded[name] "\nnow " $0; faults++ }
  delete recorded[name]
}
END { for (name in recorded) { print "gone:" name; faults++ }; exit faults > 0 }
