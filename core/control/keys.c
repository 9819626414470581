#include "core/control/keys.h"

// Notation programs and sequencers may strike a repeated note a little before they end the last.
#define OVERLAP_SECONDS 0.03
// Two note-ons this close are one that was sent twice.
#define DOUBLED_SECONDS 0.005
// If the sender has only one note-off for both strikes, the note ends after this long.
#define LONGEST_DOUBT_SECONDS 20.0

static Key *find(Keys *keys, Note note) {
  for (Key *key = keys->key; key < keys->key + keys->count; key++)
    if (same_key(key->note, note)) return key;
  return NULL;
}

static void lift(Keys *keys, const Midi *midi, Action action) {
  int kept = 0;
  for (int n = 0; n < keys->count; n++)
    if (!action_concerns(midi, action, keys->key[n].note)) keys->key[kept++] = keys->key[n];
  keys->count = kept;
}

bool keys_follow(Keys *keys, const Midi *midi, Action action, double seconds) {
  Key *down = find(keys, action.note);
  if (action.kind == ACT_NOTE_ON) {
    const bool overlaps = down && (down->overlaps || seconds - down->struck > DOUBLED_SECONDS);
    lift(keys, midi, action);
    if (keys->count == MOST_KEYS) return false;
    keys->key[keys->count++] = (Key){action.note, seconds, overlaps, false};
  } else if (action.kind == ACT_NOTE_OFF && action.note.auditioned &&
             !(down && down->note.auditioned)) {
    return false; // playback has ended the window's note, and the key may be the host's by now
  } else if (action.kind == ACT_NOTE_OFF && down && down->overlaps &&
             seconds - down->struck <= OVERLAP_SECONDS) {
    down->overlaps = false;
    down->in_doubt = keys->any_in_doubt = true;
    return false;
  } else if (action_lifts_keys(action)) {
    lift(keys, midi, action);
  }
  return true;
}

const Key *keys_overdue(Keys *keys, double seconds, bool stopped) {
  if (!keys->any_in_doubt) return NULL;
  keys->any_in_doubt = false;
  for (const Key *key = keys->key; key < keys->key + keys->count; key++) {
    keys->any_in_doubt |= key->in_doubt;
    if (key->in_doubt && (stopped || seconds - key->struck > LONGEST_DOUBT_SECONDS)) return key;
  }
  return NULL;
}
