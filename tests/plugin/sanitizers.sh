#!/bin/sh
# The plugins' tests again, with the plugin and the test host built under sanitizers.
. tests/plugin/common.sh

need gcc gcc # Clang takes seven times as long to instrument the kernel

# Debian 12's runtimes cannot cope with the address randomisation of some newer kernels.
launcher="setarch $(uname -m) -R"
$launcher true 2>/dev/null || launcher=

# usage: under NAME SANITIZERS TEST...
under() {
  folder=$BUILD/sanitized/$1 flags="-O1 -g1 -fsanitize=$2 -fno-sanitize-recover=all"
  shift 2
  # shellcheck disable=SC2086
  { echo 'int main(void) { return 0; }' | gcc $flags -x c -o "$scratch/probe" - &&
    $launcher "$scratch/probe"; } || skip "programs built with $flags do not run here"
  for test; do
    build_in "$folder" CC=gcc CFLAGS="$flags -DGENERAL_STEP_ONLY" plugins "$folder/tests/plugin/$test"
    BUILD=$folder ROUNDS=${ROUNDS:-6} $launcher "$folder/tests/plugin/$test"
  done
}

under address address,undefined,float-cast-overflow test_properties test_ports test_events_out test_state
under thread thread test_threads test_state
