#include "plugin/position.h"

#include <math.h>

Position position_initial(void) {
  return (Position){.beats_per_minute = 120, .beats_per_bar = 4, .beat_unit = 4};
}

static void take_positive(const Uris *uris, const LV2_Atom_Object *message, LV2_URID key,
                          double *field) {
  double number = 0;
  if (atom_find_number(uris, message, key, &number) && number > 0) *field = number;
}

// Bar and beat come first, since they keep a synced modulator on the bar line after a change of
// metre or tempo.
static double beat_in(const Position *position, const Uris *uris, const LV2_Atom_Object *message,
                      double sample_rate) {
  double bar = 0, beat = position->beat, frame = 0;
  if (atom_find_number(uris, message, uris->bar, &bar) &&
      atom_find_number(uris, message, uris->bar_beat, &beat))
    return bar * position->beats_per_bar + beat;
  if (atom_find_number(uris, message, uris->beat, &beat)) return beat;
  if (atom_find_number(uris, message, uris->frame, &frame))
    return frame / sample_rate * position->beats_per_minute / 60;
  return beat;
}

Transport position_update(Position *position, const Uris *uris, const LV2_Atom_Object *message,
                          double sample_rate) {
  atom_find_number(uris, message, uris->speed, &position->speed);
  take_positive(uris, message, uris->beats_per_minute, &position->beats_per_minute);
  take_positive(uris, message, uris->beats_per_bar, &position->beats_per_bar);
  take_positive(uris, message, uris->beat_unit, &position->beat_unit);
  position->beat = beat_in(position, uris, message, sample_rate);

  const double quarters_per_beat = 4 / position->beat_unit;
  const double quarters = position->beat * quarters_per_beat;
  // Ardour sends the number in its tempo mark, which counts quarter notes in any metre unless the
  // user has chosen another note.
  double scale = 0;
  position->from_ardour |= atom_find_number(uris, message, uris->ardour_scale, &scale);
  return (Transport){.rolling = position->speed != 0,
                     .tempo = position->beats_per_minute *
                              (position->from_ardour ? 1 : quarters_per_beat),
                     .beat = isfinite(quarters) ? quarters : 0};
}
