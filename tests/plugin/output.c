#include "tests/plugin/output.h"

#include <string.h>

#include <lv2/atom/util.h>

static void take_snapshot(Output *output, const Host *host, const LV2_Atom_Object *object) {
  const LV2_Atom *chunk = NULL;
  assert_int_equal(object->atom.type, host->object_type);
  assert_int_equal(object->body.otype, host_urid(SWIPPLE_SNAPSHOT_URI));
  lv2_atom_object_get(object, host_urid(SWIPPLE_FRAME_URI), &chunk, 0);
  assert_non_null(chunk);
  assert_int_equal(chunk->type, host->chunk_type);
  assert_int_equal(chunk->size, sizeof output->snapshot);
  memcpy(&output->snapshot, chunk + 1, sizeof output->snapshot);
  output->snapshots++;
}

const Output *output_read(const Host *host, uint32_t frames) {
  static Output output;
  output.messages = output.snapshots = 0;
  if (host->output_room < sizeof *host->output) {
    assert_int_equal(host->output->atom.size, 0);
    return &output;
  }
  assert_int_equal(host->output->atom.type, host->sequence_type);
  assert_in_range(lv2_atom_total_size(&host->output->atom), sizeof *host->output,
                  host->output_room);
  int64_t last = 0;
  LV2_ATOM_SEQUENCE_FOREACH(host->output, event) {
    assert_true(event->time.frames >= last && event->time.frames < frames);
    last = event->time.frames;
    if (event->body.type != host->midi_type) {
      take_snapshot(&output, host, (const LV2_Atom_Object *)&event->body);
      continue;
    }
    assert_int_equal(event->body.size, 3);
    assert_true(output.messages < OUTPUT_MAX_MESSAGES);
    output.message[output.messages].frame = (uint32_t)last;
    memcpy(output.message[output.messages++].bytes, event + 1, 3);
  }
  return &output;
}
