#!/bin/sh
# The same take from every kernel, from GCC and Clang at -O1 and -O3, and from another CPU.
. tests/plugin/common.sh

expected=$(SWIPPLE_KERNEL=baseline "$BUILD/tests/plugin/take")
echo "$expected  this build"
case $expected in *baseline) ;; *) fail "SWIPPLE_KERNEL did not choose the kernel" ;; esac

# usage: compare LABEL COMMAND...
compare() {
  label=$1
  shift
  found=$("$@")
  echo "$found  $label"
  [ "${found% *}" = "${expected% *}" ] || fail "$label gives another take"
}

# A kernel that this CPU lacks gives way to the fastest that it has.
for kernel in avx2 avx512; do
  compare "this build" env SWIPPLE_KERNEL=$kernel "$BUILD/tests/plugin/take"
done

for compiler in gcc clang; do
  need $compiler $compiler
  for level in O1 O3; do
    # The kernel's special steps are slow to compile. The main build tries them with GCC.
    [ $compiler$level = clangO3 ] && steps= || steps=-DGENERAL_STEP_ONLY
    take=$BUILD/takes/$compiler-$level/tests/plugin/take
    build_in "$BUILD/takes/$compiler-$level" CC=$compiler CFLAGS="-$level $steps" "$take"
    for kernel in baseline avx2 avx512; do
      compare "$compiler -$level" env SWIPPLE_KERNEL=$kernel "$take"
    done
  done
done

need aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu
need qemu-aarch64 qemu-user
take=$BUILD/takes/aarch64/tests/plugin/take
build_in "$BUILD/takes/aarch64" CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar CFLAGS=-O2 \
  LDFLAGS=-static "$take"
compare "aarch64" qemu-aarch64 "$take"
