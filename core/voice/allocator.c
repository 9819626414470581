#include "core/voice/allocator.h"

#include <string.h>

static const Note DRONE = {NO_CHANNEL, 60, 1};

static bool is_playing(const Voice *v) { return v->life == VOICE_DUE || v->life == VOICE_LIVE; }
static bool is_held(const Voice *v) { return is_playing(v) && !v->released; }
static bool same_key(Note a, Note b) { return a.channel == b.channel && a.number == b.number; }

void player_init(Player *player) {
  memset(player, 0, sizeof *player);
  player->last_key = -1;
}

Voice *player_newest(Player *player) {
  Voice *newest = NULL;
  for (Voice *v = player->voice; v < player->voice + VOICE_POOL; v++) {
    if (is_playing(v) && (!newest || v->serial > newest->serial)) newest = v;
  }
  return newest;
}

int player_count(const Player *player, VoiceLife life) {
  int count = 0;
  for (int n = 0; n < VOICE_POOL; n++) count += player->voice[n].life == life;
  return count;
}

// At most half the pool is playing, so where none is free, one is fading.
static Voice *vacant_voice(Player *player, Stage *stage) {
  Voice *faintest = player->voice;
  for (Voice *v = player->voice; v < player->voice + VOICE_POOL; v++) {
    if (v->life == VOICE_FREE) return v;
    if (faintest->life != VOICE_FADING ||
        (v->life == VOICE_FADING && v->fade_left < faintest->fade_left))
      faintest = v;
  }
  voice_free(faintest, stage);
  return faintest;
}

static Voice *begin(Player *player, Stage *stage, Note note) {
  Voice *v = vacant_voice(player, stage);
  *v = (Voice){.life = VOICE_DUE,
               .note = note,
               .serial = ++player->serial,
               .key_down = true,
               .key = (float)note.number};
  player->any_due = true;
  return v;
}

static void fade_all(Player *player, const Stage *stage) {
  for (Voice *v = player->voice; v < player->voice + VOICE_POOL; v++) voice_fade(v, stage);
}

// Released notes go first, then those that only the pedal holds, and among equals the oldest.
static bool is_stolen_before(const Voice *a, const Voice *b) {
  if (a->released != b->released) return a->released;
  if (a->key_down != b->key_down) return b->key_down;
  return a->serial < b->serial;
}

static void play_poly(Player *player, Stage *stage, Note note) {
  for (;;) {
    Voice *victim = NULL;
    int playing = 0;
    for (Voice *v = player->voice; v < player->voice + VOICE_POOL; v++) {
      if (!is_playing(v)) continue;
      if (same_key(v->note, note)) {
        v->key_down = false;
        v->released = true;
      }
      if (playing++ == 0 || is_stolen_before(v, victim)) victim = v;
    }
    if (!victim || playing < controls_choice(&stage->controls, PARAM_VOICES)) break;
    voice_fade(victim, stage);
  }
  begin(player, stage, note);
}

static void play_mono(Player *player, Stage *stage, Note note) {
  Voice *v = player_newest(player);
  const bool legato = controls_choice(&stage->controls, PARAM_LEGATO);
  const float from = v ? v->key : player->last_key;
  if (legato && v && is_held(v)) {
    // The velocity stays: the swing is the same one, and its level must not jump.
    v->note.channel = note.channel;
    v->note.number = note.number;
    v->key_down = true;
    v->key_pressure = 0;
    if (v->life == VOICE_LIVE)
      voice_glide(v, stage, from);
    else
      v->key = (float)note.number;
  } else {
    fade_all(player, stage);
    v = begin(player, stage, note);
    if (!legato && from >= 0) voice_glide(v, stage, from);
  }
  player->last_key = (float)note.number;
}

static void play(Player *player, Stage *stage, Note note) {
  if (!player->enabled || player->mode == MODE_DRONE) return;
  (player->mode == MODE_POLY ? play_poly : play_mono)(player, stage, note);
}

void player_follow_controls(Player *player, Stage *stage) {
  const Mode mode = (Mode)controls_choice(&stage->controls, PARAM_MODE);
  const bool enabled = controls_choice(&stage->controls, PARAM_ENABLED);
  if (mode == player->mode && enabled == player->enabled) return;
  player->mode = mode;
  player->enabled = enabled;
  fade_all(player, stage);
  if (enabled && mode == MODE_DRONE) begin(player, stage, DRONE);
  for (int n = 0; n < player->keys; n++) play(player, stage, player->key[n]);
}

// Whether the action is about this note: one key for a note's messages, and otherwise a channel.
static bool concerns(const Midi *midi, Action action, Note note) {
  if (note.channel == NO_CHANNEL) return false;
  if (action.kind > ACT_KEY_PRESSURE) return midi_reaches(midi, action.channel, note.channel);
  return note.channel == action.channel && note.number == action.note;
}

static void forget_keys(Player *player, const Midi *midi, Action action) {
  int kept = 0;
  for (int n = 0; n < player->keys; n++)
    if (!concerns(midi, action, player->key[n])) player->key[kept++] = player->key[n];
  player->keys = kept;
}

static void press(Player *player, Stage *stage, Action action) {
  forget_keys(player, &stage->midi, action);
  if (player->keys == MOST_KEYS)
    memmove(player->key, player->key + 1, (size_t)--player->keys * sizeof(Note));
  const Note note = {action.channel, action.note, action.value};
  player->key[player->keys++] = note;
  play(player, stage, note);
}

static void act_on_voice(Voice *v, const Stage *stage, Action action) {
  switch (action.kind) {
  case ACT_KEY_PRESSURE:
    if (v->key_down) v->key_pressure = action.value;
    break;
  case ACT_RESET: v->key_pressure = 0; break;
  case ACT_SOUND_OFF: voice_fade(v, stage); // fall through
  case ACT_NOTE_OFF:
  case ACT_NOTES_OFF: v->key_down = false; break;
  default: break;
  }
  if (!v->key_down && !midi_pedal_down(&stage->midi, v->note.channel)) v->released = true;
}

void player_act(Player *player, Stage *stage, Action action) {
  if (action.kind == ACT_NOTHING) return;
  if (action.kind == ACT_NOTE_ON) {
    press(player, stage, action);
    return;
  }
  if (action.kind == ACT_NOTE_OFF || action.kind == ACT_NOTES_OFF || action.kind == ACT_SOUND_OFF)
    forget_keys(player, &stage->midi, action);

  // In Mono, letting go of the sounding key returns to the last one that is still down.
  const Voice *lead = player->mode == MODE_MONO ? player_newest(player) : NULL;
  if (lead && action.kind == ACT_NOTE_OFF && player->keys > 0 && lead->key_down &&
      concerns(&stage->midi, action, lead->note))
    play(player, stage, player->key[player->keys - 1]);

  for (Voice *v = player->voice; v < player->voice + VOICE_POOL; v++) {
    if (is_playing(v) && concerns(&stage->midi, action, v->note)) act_on_voice(v, stage, action);
  }
}

static void let_go_again(Player *player, Stage *stage, Voice *old) {
  const Voice was = *old;
  voice_fade(old, stage);
  Voice *v = begin(player, stage, was.note);
  v->serial = was.serial;
  v->key_down = was.key_down;
  v->released = was.released;
  v->key = was.key;
  v->glide_speed = was.glide_speed;
  v->key_pressure = was.key_pressure;
}

void player_trigger(Player *player, Stage *stage) {
  for (Voice *v = player->voice; v < player->voice + VOICE_POOL; v++) {
    if (v->life == VOICE_LIVE && !v->released) let_go_again(player, stage, v);
  }
}

void player_restart(Player *player, Stage *stage) {
  player->notes_in_take = 0;
  player->last_key = -1;
  for (Voice *v = player->voice; v < player->voice + VOICE_POOL; v++) {
    if (v->life == VOICE_LIVE && v->released) voice_fade(v, stage);
    if (v->life == VOICE_DUE)
      v->key = player->last_key = (float)v->note.number; // no glide from before
  }
  if (player->mode == MODE_DRONE) player_trigger(player, stage);
}

void player_tick(Player *player, Stage *stage) {
  for (Voice *v = player->voice; v < player->voice + VOICE_POOL; v++) {
    if (v->life < VOICE_LIVE) continue;
    if (voice_is_finite(v, stage)) {
      voice_tick(v, stage);
      continue;
    }
    player->rescues++;
    if (is_held(v)) let_go_again(player, stage, v);
    if (v->life == VOICE_FADING || v->life == VOICE_LIVE) voice_free(v, stage);
  }
}

// In the order of their notes, whichever places in the pool they happened to get.
void player_start_due(Player *player, Stage *stage, int frames_to_tick) {
  while (player->any_due) {
    Voice *first = NULL;
    for (Voice *v = player->voice; v < player->voice + VOICE_POOL; v++) {
      if (v->life == VOICE_DUE && (!first || v->serial < first->serial)) first = v;
    }
    player->any_due = first != NULL;
    if (first) voice_start(first, stage, player->notes_in_take++, frames_to_tick);
  }
}
