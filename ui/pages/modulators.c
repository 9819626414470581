#include "ui/pages/modulators.h"

#include "ui/widgets/graphs.h"

static const ParamId LFO_SHAPE[] = {PARAM_LFO_SHAPE, PARAM_NONE},
                     LFO2_SHAPE[] = {PARAM_LFO2_SHAPE, PARAM_NONE};
static const ParamId MOD_ENVELOPE[] = {PARAM_MOD_ATTACK, PARAM_MOD_DECAY, PARAM_MOD_SUSTAIN,
                                       PARAM_MOD_RELEASE, PARAM_NONE};
static const ParamId ENVELOPE3[] = {PARAM_ENV3_ATTACK, PARAM_ENV3_DECAY, PARAM_ENV3_SUSTAIN,
                                    PARAM_ENV3_RELEASE, PARAM_NONE};

void lay_out_modulators(const Layout *layout) {
  Card card = add_group(layout, 0, 0, 4, GROUP_SWAY, "Sway ");
  add_cells(&card, CONTROLS(PARAM_SWAY_RATE, PARAM_SWAY_CHAOS));
  add_knob_as(&card, PARAM_SWAY_SYNC, "Sync");
  add_graph(&card, &SWAY_GRAPH, 1, NULL);
  card = add_group(layout, 0, 4, 3, GROUP_LFO, "LFO ");
  add_title_menu(&card, PARAM_LFO_SHAPE);
  add_cells(&card, CONTROLS(PARAM_LFO_RATE));
  add_knob_as(&card, PARAM_LFO_SYNC, "Sync");
  add_graph(&card, &LFO_GRAPH, 1, LFO_SHAPE)->index = SOURCE_LFO;
  card = add_group(layout, 1, 0, COLUMNS, GROUP_LFO2, "LFO 2 ");
  add_title_menu(&card, PARAM_LFO2_SHAPE);
  add_cells(&card, CONTROLS(PARAM_LFO2_RATE));
  add_knob_as(&card, PARAM_LFO2_SYNC, "Sync");
  add_cells(&card, CONTROLS(PARAM_LFO2_MODE));
  add_graph(&card, &LFO_GRAPH, 4, LFO2_SHAPE)->index = SOURCE_LFO2;
  card = add_group(layout, 2, 0, COLUMNS, GROUP_MOD_ENVELOPE, "Mod ");
  add_envelope(&card, SOURCE_MOD_ENVELOPE, MOD_ENVELOPE);
  card = add_group(layout, 3, 0, COLUMNS, GROUP_ENVELOPE3, "Env 3 ");
  add_envelope(&card, SOURCE_ENVELOPE3, ENVELOPE3);
}
