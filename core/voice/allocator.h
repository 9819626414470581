// Which voices sound: the keys, the pedal, the three modes, stealing and the bypass.
#ifndef CORE_VOICE_ALLOCATOR_H
#define CORE_VOICE_ALLOCATOR_H

#include "core/voice/voice.h"

// Twice the polyphony, so that a whole chord can fade out under the one that stole its voices.
enum { VOICE_POOL = RACK_LANES / 2, MOST_KEYS = 128 };

typedef struct {
  Voice voice[VOICE_POOL];
  Note key[MOST_KEYS]; // those that are down, oldest first
  int keys;
  Mode mode;
  bool enabled;
  bool any_due;
  float last_key; // where the next glide starts; negative for nowhere
  uint64_t serial;
  uint32_t notes_in_take, rescues;
} Player;

// All zero but for this is a player that is bypassed.
void player_init(Player *player);

// Follows the `mode` and `enabled` controls. Keys that are down sound on in the new mode.
void player_follow_controls(Player *player, Stage *stage);

void player_act(Player *player, Stage *stage, Action action);

// Lets the drone, or every held note, go again.
void player_trigger(Player *player, Stage *stage);

// Begins a take: tails fade, the drone starts anew, and held notes play on.
void player_restart(Player *player, Stage *stage);

void player_tick(Player *player, Stage *stage);
void player_start_due(Player *player, Stage *stage, int frames_to_tick);

// The drone or the newest note, or NULL.
Voice *player_newest(Player *player);
int player_count(const Player *player, VoiceLife life);

#endif
