#!/bin/sh
# Includes start at the root, and point only the way that the architecture allows.
. tests/plugin/common.sh

# usage: allow FOLDER PATTERN
# Fails if a file in FOLDER includes something that PATTERN does not match.
allow() {
  [ -d "$1" ] || return 0
  ! grep -rnE --include='*.[ch]' --include='*.def' '^\s*#\s*include' "$1" |
    grep -vE "#\s*include\s+($2)" || fail "$1/ may not include the above"
}

libc='<(assert|ctype|errno|fenv|float|inttypes|limits|locale|math|string|strings|std[a-z]+)\.h>'
intrinsics='<([a-z]*intrin|arm_neon|cpuid)\.h>'

allow core "$libc|$intrinsics|\"core/"
allow plugin "$libc|<lv2/|\"(plugin|core)/"
