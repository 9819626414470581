#!/bin/sh
# usage: run.sh FOLDER SECONDS READER...
# Runs the fuzzers that `make fuzz` has built in FOLDER, one after another.
set -eu
folder=$1 seconds=$2
shift 2

# Debian 12's sanitizers cannot cope with the address randomisation of some newer kernels.
setarch "$(uname -m)" -R true 2>/dev/null && unrandomised="setarch $(uname -m) -R"

for reader; do
  log=$folder/$reader.log
  if ${unrandomised:-} "$folder/fuzz_$reader" -max_total_time="$seconds" -max_len=4096 -timeout=10 \
    -artifact_prefix="$folder/$reader-" "$folder/corpus/$reader" >"$log" 2>&1; then
    echo "$reader: $(tail -n 1 "$log")"
  else
    tail -n 40 "$log"
    exit 1
  fi
done
