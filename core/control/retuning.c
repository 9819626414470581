#include "core/control/retuning.h"

#include <math.h>

#include "core/dsp/maths.h"

enum { NON_REAL_TIME = 0x7E, REAL_TIME = 0x7F, TUNING_STANDARD = 8, END = 0xF7, HEADER = 5 };
enum { DUMP = 1, KEYS = 2, BANK_DUMP = 4, BANK_KEYS = 7, OCTAVE_COARSE = 8, OCTAVE_FINE = 9 };
enum { NAME_BYTES = 16, MASK_BYTES = 3, PITCH_BYTES = 3 };

static void copy_mended(Tuning *to, const Tuning *from) {
  for (int key = 0; key < TUNING_KEYS; key++) {
    const float pitch = from->pitch[key];
    to->pitch[key] =
        isnan(pitch) ? (float)key : clampf(pitch, -TUNING_PITCH_LIMIT, TUNING_PITCH_LIMIT);
    // It may have come as bytes from a window, and not every byte is a bool.
    to->unmapped[key] = ((const unsigned char *)from->unmapped)[key] != 0;
  }
}

void retuning_set_scale(Retuning *retuning, Midi *midi, const Tuning *scale) {
  copy_mended(&retuning->scale, scale);
  retuning->retuned = retuning->scale;
  for (int n = 0; retuning->has_messages && n < MIDI_CHANNELS; n++)
    memset(midi->channel[n].octave_tuning, 0, sizeof midi->channel[n].octave_tuning);
  retuning->has_messages = false;
  midi->revision++;
}

void retuning_set_master(Retuning *retuning, Midi *midi, const Tuning *master) {
  retuning->has_master = master != NULL;
  if (master) copy_mended(&retuning->master, master);
  midi->revision++;
}

static void retune_key(Tuning *tuning, int key, const uint8_t pitch[PITCH_BYTES]) {
  if ((pitch[0] & pitch[1] & pitch[2]) == 127) return; // "no change"
  tuning->pitch[key] = (float)pitch[0] + (float)(pitch[1] << 7 | pitch[2]) / 16384;
  tuning->unmapped[key] = false;
}

// The checksum is not read, since Ardour's Scala script sends a wrong one.
static bool read_dump(Tuning *tuning, const uint8_t *body, size_t size, size_t skipped) {
  if (size < skipped + (size_t)PITCH_BYTES * TUNING_KEYS) return false;
  for (int key = 0; key < TUNING_KEYS; key++)
    retune_key(tuning, key, body + skipped + (size_t)PITCH_BYTES * (size_t)key);
  return true;
}

// Each of the changes is a key and its pitch.
static bool read_keys(Tuning *tuning, const uint8_t *body, size_t size, size_t skipped) {
  if (size <= skipped || size - skipped - 1 < (size_t)(1 + PITCH_BYTES) * body[skipped])
    return false;
  const uint8_t *change = body + skipped + 1;
  for (int n = 0; n < body[skipped]; n++, change += 1 + PITCH_BYTES)
    retune_key(tuning, change[0], change + 1);
  return true;
}

static bool read_octave(Channel *channels, const uint8_t *body, size_t size, bool fine) {
  if (size < MASK_BYTES + (fine ? 24U : 12U)) return false;
  const unsigned mask = (unsigned)(body[0] << 14 | body[1] << 7 | body[2]);
  for (size_t step = 0; step < 12; step++) {
    const uint8_t *at = body + MASK_BYTES + (fine ? 2 * step : step);
    const float semitones =
        fine ? (float)((at[0] << 7 | at[1]) - 8192) / 8192 : (float)(at[0] - 64) / 100;
    for (int n = 0; n < PORT_CHANNELS; n++)
      if (mask >> n & 1) channels[n].octave_tuning[step] = semitones;
  }
  return true;
}

// Every device, bank and program is taken as ours.
void retuning_read(Retuning *retuning, Midi *midi, int port, const uint8_t *bytes, size_t size) {
  if (size <= HEADER || (bytes[1] != NON_REAL_TIME && bytes[1] != REAL_TIME) ||
      bytes[3] != TUNING_STANDARD || bytes[size - 1] != END)
    return;
  const uint8_t kind = bytes[4], *body = bytes + HEADER;
  size -= HEADER + 1;
  for (size_t n = 0; n + 1 < size; n++) // the last may be that checksum
    if (body[n] > 127) return;
  if (size > 0 && body[size - 1] > 127) size--;

  bool taken = false;
  if (kind == DUMP || kind == BANK_DUMP)
    taken = read_dump(&retuning->retuned, body, size, (kind == DUMP ? 1U : 2U) + NAME_BYTES);
  if (kind == KEYS || kind == BANK_KEYS)
    taken = read_keys(&retuning->retuned, body, size, kind == KEYS ? 1 : 2);
  if (kind == OCTAVE_COARSE || kind == OCTAVE_FINE)
    taken = read_octave(&midi->channel[port * PORT_CHANNELS], body, size, kind == OCTAVE_FINE);
  retuning->has_messages |= taken;
  midi->revision++;
}

float retuning_offset(const Retuning *retuning, const Midi *midi, int channel, int key,
                      float reference) {
  const float offset = retuning_now(retuning)->pitch[key] - (float)key;
  // A master gives frequencies, which no reference pitch may move.
  if (retuning->has_master) return offset - 12 * log2_of(reference / 440);
  const int master = midi_master(midi, channel);
  const float own = midi->channel[channel].octave_tuning[key % 12];
  const bool follows_master = own == 0 && master != NO_CHANNEL;
  return offset + (follows_master ? midi->channel[master].octave_tuning[key % 12] : own);
}
