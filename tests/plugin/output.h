// What a plugin wrote to events_out in its last run. Reading it fails the test unless the sequence
// is whole, within its room, in time order and inside the block.
#ifndef TESTS_PLUGIN_OUTPUT_H
#define TESTS_PLUGIN_OUTPUT_H

#include "core/output/snapshot.h"
#include "tests/plugin/host.h"

enum { OUTPUT_MAX_MESSAGES = 2048 };

typedef struct {
  uint32_t messages, snapshots, state_changes;
  struct {
    uint32_t frame, size;
    uint8_t bytes[3]; // the first ones
  } message[OUTPUT_MAX_MESSAGES];
  Snapshot snapshot;                  // the last one
  const char *scale, *keymap, *label; // in the host's buffer; NULL if they were not sent
} Output;

// Valid until the next call.
const Output *output_read(const Host *host, uint32_t frames);

#endif
