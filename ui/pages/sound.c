#include "ui/pages/sound.h"

void lay_out_sound(const Layout *layout) {
  static const ParamId ENVELOPE[] = {PARAM_ATTACK, PARAM_DECAY, PARAM_SUSTAIN, PARAM_RELEASE,
                                     PARAM_NONE};
  Card card = add_group(layout, 0, 0, 4, GROUP_BODY, "");
  add_cells(&card, CONTROLS(PARAM_LENGTH_RATIO, PARAM_MASS_RATIO, PARAM_GRAVITY, PARAM_DRAG));
  card = add_group(layout, 0, 4, 3, GROUP_SHAPE, "");
  add_cells(&card, CONTROLS(PARAM_TILT, PARAM_SYNC, PARAM_FORMANT));
  card = add_group(layout, 1, 0, 4, GROUP_PICKUPS, "");
  add_cells(&card, CONTROLS(PARAM_BOB, PARAM_BRIGHT, PARAM_WIDTH, PARAM_ROTATION));
  card = add_group(layout, 1, 4, 3, GROUP_TWIN, "Twin ");
  add_cells(&card, CONTROLS(PARAM_TWIN, PARAM_TWIN_BLOOM, PARAM_TWIN_DETUNE));
  card = add_card(layout, 2, 0, 3, "Waveshaper", "");
  add_cells(&card, CONTROLS(PARAM_FOLD, PARAM_SATURATION, PARAM_FOLD_SYMMETRY));
  card = add_group(layout, 2, 3, 4, GROUP_FILTER, "Cutoff ");
  add_title_menu(&card, PARAM_FILTER);
  add_cells(&card, CONTROLS(PARAM_CUTOFF, PARAM_RESONANCE, PARAM_KEY_TRACK, PARAM_FILTER_ENV));
  card = add_card(layout, 3, 0, 1, "Sub", "");
  add_knob_as(&card, PARAM_SUB, "Level");
  card = add_group(layout, 3, 1, COLUMNS - 1, GROUP_AMP_ENVELOPE, "Amp ");
  add_envelope(&card, SOURCE_AMP_ENVELOPE, ENVELOPE);
}
