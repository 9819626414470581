#!/bin/sh
# The tests of controls' text again, under a locale whose decimal mark is a comma.
. tests/plugin/common.sh
need localedef libc-bin

# localedef complains of every category that is left out, and fills it in all the same.
printf '%s\n' LC_NUMERIC 'decimal_point ","' 'thousands_sep "."' 'grouping 3' 'END LC_NUMERIC' |
  localedef -c "$scratch/comma" >/dev/null 2>&1 || true
[ -f "$scratch/comma/LC_NUMERIC" ] || skip "localedef has no character maps (Debian's locales)"
env -i LOCPATH="$scratch" LC_NUMERIC=comma "$BUILD/tests/cli/test_param_text" >"$scratch/log" ||
  fail "$(cat "$scratch/log")"
grep -q 'half as 0,5' "$scratch/log" || fail "the locale did not take effect"
