#include "ui/pages/physics.h"

#include "ui/widgets/graphs.h"

static const ParamId RODS[] = {PARAM_ROD_MASS1, PARAM_ROD_MASS2, PARAM_NONE};
static const ParamId DAMPING_SHARES[] = {PARAM_DAMPING_BOB1, PARAM_DAMPING_ROD1, PARAM_DAMPING_BOB2,
                                         PARAM_DAMPING_ROD2, PARAM_NONE};
static const ParamId DRAG_SHARES[] = {PARAM_DRAG_BOB1, PARAM_DRAG_ROD1, PARAM_DRAG_BOB2,
                                      PARAM_DRAG_ROD2, PARAM_NONE};

static void add_launch(const Layout *layout) {
  Card card = add_group(layout, 0, 0, 4, GROUP_LAUNCH, "");
  add_cells(&card, CONTROLS(PARAM_ANGLE1, PARAM_ANGLE2, PARAM_SPIN1, PARAM_SPIN2));
}

// An effect has no launch, and its motor is not among the main controls.
static void add_motor(const Layout *layout) {
  Card card = add_card(layout, 0, 0, 3, "Motor", "");
  add_cells(&card, CONTROLS(PARAM_DRIVE, PARAM_CHAOS, PARAM_LOCK));
  card = add_card(layout, 0, 3, 2, "Sync's pose", "");
  add_cells(&card, CONTROLS(PARAM_ANGLE1, PARAM_ANGLE2));
}

void lay_out_physics(const Layout *layout) {
  const int effect = is_effect(layout->editor); // its first row is one column fuller
  (effect ? add_motor : add_launch)(layout);
  Card card = add_card(layout, 0, 4 + effect, 2, "Chance", "");
  add_cells(&card, CONTROLS(PARAM_SCATTER, PARAM_SEED));
  card = add_card(layout, effect, 6, 1, param_table[PARAM_RESTART].name, "");
  add_cells(&card, CONTROLS(PARAM_RESTART));
  card = add_card(layout, 1, 0, 1, "Losses", "Damping ");
  add_cells(&card, CONTROLS(PARAM_DAMPING_TRACK));
  card = add_card(layout, 1, 1, 6 - effect, "Rod masses", "");
  add_knob_as(&card, PARAM_ROD_MASS1, "Rod 1");
  add_knob_as(&card, PARAM_ROD_MASS2, "Rod 2");
  add_cells(&card, CONTROLS(PARAM_RODS));
  add_graph(&card, &RODS_GRAPH, 3 - effect, RODS);
  card = add_card(layout, 2, 0, COLUMNS, "Damping shares", "Damping on ");
  add_cells(&card, DAMPING_SHARES);
  add_graph(&card, &SHARES_GRAPH, 3, DAMPING_SHARES);
  card = add_card(layout, 3, 0, COLUMNS, "Drag shares", "Drag on ");
  add_cells(&card, DRAG_SHARES);
  add_graph(&card, &SHARES_GRAPH, 3, DRAG_SHARES);
}
