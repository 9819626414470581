#!/bin/sh
# usage: BUILD=DIR tests/run.sh TEST...
# Runs each program from the project's root. Exit status 77 means skipped. A test's output is kept
# under DIR/logs, and shown if it fails.
set -u
: "${BUILD:=build}"
export BUILD
# Tests that call make start afresh.
unset MAKEFLAGS MFLAGS MAKELEVEL ONLY
LIMIT_SECONDS=600

mkdir -p "$BUILD/logs"
passed=0 failed=0 skipped=0
for test; do
  name=${test#"$BUILD"/}
  log=$BUILD/logs/$(echo "$name" | tr / -).log
  started=$(date +%s)
  timeout --foreground "$LIMIT_SECONDS" "$test" </dev/null >"$log" 2>&1
  status=$?
  seconds=$(($(date +%s) - started))
  case $status in
  0)
    passed=$((passed + 1))
    echo "ok    $name ($seconds s)"
    ;;
  77)
    skipped=$((skipped + 1))
    echo "skip  $name: $(tail -n 1 "$log")"
    ;;
  *)
    failed=$((failed + 1))
    cat "$log"
    echo "FAIL  $name (exit status $status after $seconds s)"
    ;;
  esac
done
echo "$passed passed, $failed failed, $skipped skipped"
[ "$failed" = 0 ] && [ $# -gt 0 ]
