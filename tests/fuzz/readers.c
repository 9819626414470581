#include "tests/fuzz/readers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/files/automation.h"
#include "tools/files/midi_file.h"
#include "tools/files/number.h"
#include "tools/files/patch_file.h"
#include "tools/files/text.h"

#define REQUIRE(condition) require(condition, #condition)

static void require(bool holds, const char *condition) {
  if (holds) return;
  fprintf(stderr, "this does not hold: %s\n", condition);
  abort();
}

static bool refused(const Problem *problem) {
  REQUIRE(*problem->text && !strpbrk(problem->text, "\n\r\x1b"));
  return false;
}

bool check_midi(const uint8_t *bytes, size_t size) {
  MidiFile file;
  Problem problem = {""};
  if (!midi_file_parse(bytes, size, &file, &problem)) return refused(&problem);
  MidiCursor cursor;
  REQUIRE(midi_cursor_open(&cursor, &file));
  double last = 0, seconds;
  size_t events = 0;
  for (MidiEvent event; midi_cursor_next(&cursor, &event, &seconds);) {
    REQUIRE(++events <= size);
    REQUIRE(seconds >= last && seconds <= MAX_SECONDS);
    last = seconds;
    if (event.kind == MIDI_EVENT_TEMPO) REQUIRE(event.microseconds > 0);
    if (event.kind != MIDI_EVENT_CHANNEL) continue;
    REQUIRE(event.size == 2 || event.size == 3);
    REQUIRE(event.bytes[0] >= 0x80 && event.bytes[0] < 0xf0);
    REQUIRE((event.bytes[1] | event.bytes[2]) < 0x80);
  }
  REQUIRE(last == file.seconds);
  midi_cursor_close(&cursor);
  midi_file_free(&file);
  return true;
}

static void check_lane(const Automation *automation, ParamId id) {
  const Lane *lane = &automation->lanes[id];
  double last = 0;
  for (size_t i = 0; i < lane->count; i++) {
    const AutomationPoint point = lane->points[i];
    REQUIRE(point.seconds >= last && point.seconds <= automation->seconds);
    REQUIRE(point.value == param_clamp(id, point.value));
    const float between = automation_value(automation, id, i, (last + point.seconds) / 2);
    REQUIRE(between == param_clamp(id, between));
    last = point.seconds;
  }
}

bool check_automation(const uint8_t *bytes, size_t size) {
  Automation automation;
  Problem problem = {""};
  char *text = text_decode(bytes, size, &problem);
  const bool read = text && automation_parse(text, &automation, &problem);
  free(text);
  if (!read) return refused(&problem);
  REQUIRE(automation.seconds <= MAX_SECONDS);
  for (ParamId id = 0; id < PARAM_COUNT; id++) check_lane(&automation, id);
  automation_free(&automation);
  return true;
}

bool check_patch(const uint8_t *bytes, size_t size) {
  PatchFile file, again;
  Problem problem = {""};
  if (!patch_file_parse(bytes, size, &file, &problem)) return refused(&problem);
  char *text = patch_file_text(&file);
  REQUIRE(text && patch_file_parse(text, strlen(text), &again, &problem));
  free(text);
  for (ParamId id = 0; id < PARAM_COUNT; id++) {
    REQUIRE(file.patch.value[id] == param_clamp(id, file.patch.value[id]));
    REQUIRE(file.patch.value[id] == again.patch.value[id]);
  }
  REQUIRE(strcmp(file.name, again.name) == 0);
  return true;
}
