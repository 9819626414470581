// The keys that are down, and which note each note-off belongs to. Audio thread.
#ifndef CORE_CONTROL_KEYS_H
#define CORE_CONTROL_KEYS_H

#include "core/control/midi.h"

enum { MOST_KEYS = 128 };

typedef struct {
  Note note;
  double struck; // seconds
  bool overlaps; // it was struck while still down, so the earlier note's note-off may yet come
  bool in_doubt; // a note-off was taken as that one, and so its own may never come
} Key;

// All zero has none down.
typedef struct {
  Key key[MOST_KEYS]; // oldest first
  int count;
  bool any_in_doubt;
} Keys;

// Returns false for a note-off that belongs to another note of the key, and is to be ignored.
// A note-on is ignored too if MOST_KEYS others are down.
bool keys_follow(Keys *keys, const Midi *midi, Action action, double seconds);

// Finds a key in doubt whose note-off is overdue. When the host has `stopped`, all are.
const Key *keys_overdue(Keys *keys, double seconds, bool stopped);

#endif
