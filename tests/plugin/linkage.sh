#!/bin/sh
# The DSP library exports only lv2_descriptor, links only libc and libm, and has no variable that
# instances could share.
. tests/plugin/common.sh
plugin=$bundle/swipple.so

exports=$(nm --dynamic --defined-only --format=posix "$plugin" | cut -d' ' -f1 | xargs)
[ "$exports" = lv2_descriptor ] || fail "it exports: $exports"

libraries=$(readelf --dynamic "$plugin" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p')
echo "$libraries" | grep -q '^libc\.so' || fail "cannot read its libraries: $libraries"
# The dynamic loader holds the stack guard on some CPUs.
! echo "$libraries" | grep -Ev '^(lib[cm]\.so|ld-linux)' || fail "it links the libraries above"

! size -A "$BUILD/libswipple.a" "$BUILD"/obj/plugin/*.o |
  awk '/:$/ { file = $1 } $1 ~ /^\.t?(data|bss)(\.rel(\.local)?)?$/ && $2 > 0 { print file, $0 }' |
  grep . || fail "the objects above have writable variables"
