#include "ui/pages/effects.h"

#include "ui/widgets/effect_graphs.h"

static void add_chorus(const Layout *layout) {
  static const ParamId SHOWN[] = {PARAM_CHORUS_RATE, PARAM_CHORUS_DEPTH, PARAM_NONE};
  Card card = add_group(layout, 0, 0, 4, GROUP_CHORUS, "Chorus ");
  add_cells(&card, CONTROLS(PARAM_CHORUS_MIX, PARAM_CHORUS_RATE, PARAM_CHORUS_DEPTH));
  add_graph(&card, &CHORUS_GRAPH, 1, SHOWN)->help = "How the chorus's four voices drift.";
}

static void add_delay(const Layout *layout) {
  static const ParamId SHOWN[] = {PARAM_DELAY_FEEDBACK, PARAM_DELAY_TIME, PARAM_DELAY_SYNC,
                                  PARAM_DELAY_PINGPONG, PARAM_NONE};
  Card card = add_tall_group(layout, 1, 6, GROUP_DELAY, "Delay ");
  add_title_menu(&card, PARAM_DELAY_SYNC);
  add_cells(&card, CONTROLS(PARAM_DELAY_MIX, PARAM_DELAY_TIME, PARAM_DELAY_FEEDBACK,
                            PARAM_DELAY_TONE, PARAM_DELAY_PINGPONG, PARAM_DELAY_WOBBLE));
  add_wide_graph(&card, &DELAY_GRAPH, SHOWN)->help =
      "The echoes on each side, against the beats of the host's tempo.";
}

static void add_reverb(const Layout *layout) {
  static const ParamId SHOWN[] = {PARAM_REVERB_DECAY, PARAM_REVERB_TONE, PARAM_NONE};
  Card card = add_group(layout, 3, 0, COLUMNS, GROUP_REVERB, "Reverb ");
  add_cells(&card, CONTROLS(PARAM_REVERB_MIX, PARAM_REVERB_DECAY, PARAM_REVERB_SIZE,
                            PARAM_REVERB_TONE, PARAM_REVERB_PREDELAY));
  add_graph(&card, &REVERB_GRAPH, 2, SHOWN)->help = "How long the reverb rings at each frequency.";
}

void lay_out_effects(const Layout *layout) {
  add_chorus(layout);
  add_delay(layout);
  add_reverb(layout);
  Card card = add_group(layout, 0, 4, 3, GROUP_OUTPUT, "");
  add_cells(&card, CONTROLS(PARAM_GAIN, PARAM_PAN, PARAM_ENABLED));
}
