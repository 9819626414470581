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
tables='(params/|dsp/maths\.h|physics/pendulum\.h|output/snapshot\.h)'

allow core "$libc|$intrinsics|\"core/"
allow plugin "$libc|<lv2/|\"plugin/|\"core/(engine\.h|$tables)"
allow ui "<|\"ui/|\"plugin/protocol\.h|\"core/(dsp/envelope\.h|$tables)"
allow tools '<|"(core|plugin|tools|ui)/'
allow tools/cli '<|"(core|tools)/|"plugin/protocol\.h'
allow tests '<|"(core|plugin|tests|tools|ui)/'
