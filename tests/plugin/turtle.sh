#!/bin/sh
# The bundle's Turtle is valid by LV2's own schemas.
. tests/plugin/common.sh
need lv2_validate lv2-dev
need sord_validate sordi

lv2_validate "$bundle"/*.ttl "$bundle"/presets/*.ttl >"$scratch/report" 2>&1 || true
cat "$scratch/report"
grep -q '^Found 0 errors' "$scratch/report" || fail "the Turtle is not valid"
! grep -F "$bundle" "$scratch/report" || fail "a file of the bundle could not be read"
