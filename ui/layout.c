// Where everything stands. The stage and the main controls keep the left; the right shows one page,
// on a grid of seven columns and four rows.
#include <stdio.h>

#include "ui/state.h"

enum {
  MARGIN = 12,
  GAP = 8,
  TOP = 52,
  ROW = 140,
  TITLE = 32,
  COLUMN = 80,
  COLUMNS = 7,
  PAGE_WIDTH = COLUMNS * COLUMN - GAP,
  PAGE_X = PANEL_WIDTH - MARGIN - PAGE_WIDTH,
  PAGE_HEIGHT = 4 * ROW + 3 * GAP,
  LEFT_WIDTH = PAGE_X - GAP - MARGIN,
  STAGE_HEIGHT = 3 * ROW + 2 * GAP,
  STAGE_WIDTH = 468
};

Widget *add_widget(Panel *panel, const WidgetKind *kind, Rect rect, const char *label) {
  if (panel->widget_count < MOST_WIDGETS) panel->widget_count++;
  Widget *widget = &panel->widgets[panel->widget_count - 1];
  *widget = (Widget){.kind = kind, .rect = rect, .param = PARAM_NONE};
  snprintf(widget->label, sizeof widget->label, "%s", label);
  return widget;
}

// A card being filled, from left to right.
typedef struct {
  Panel *panel;
  Rect rect;
  double next_x;
  const char *implied; // the start of its controls' names, which the title makes needless
} Card;

static Card add_card_at(Panel *panel, Rect rect, const char *title, const char *implied) {
  add_widget(panel, &CARD, rect, title);
  return (Card){panel, rect, rect.x, implied};
}

static Card add_card(Panel *panel, int row, int column, int columns, const char *title,
                     const char *implied) {
  const Rect rect = {PAGE_X + column * COLUMN, TOP + row * (ROW + GAP), columns * COLUMN - GAP,
                     ROW};
  return add_card_at(panel, rect, title, implied);
}

static Card add_group(Panel *panel, int row, int column, int columns, ParamGroup group,
                      const char *implied) {
  return add_card(panel, row, column, columns, group_table[group].name, implied);
}

// Cells share a card's width evenly, clear of its rounded corners.
static Rect next_cell(Card *card, int columns) {
  const double width = columns * (card->rect.w - 8) / round((card->rect.w + GAP) / COLUMN);
  const Rect cell = {round(card->next_x + 4), card->rect.y + TITLE, floor(width), ROW - TITLE - 8};
  card->next_x += width;
  return cell;
}

static Widget *add_control(Panel *panel, const WidgetKind *kind, Rect rect, ParamId id,
                           const char *implied) {
  const char *name = param_table[id].name;
  if (strncmp(name, implied, strlen(implied)) == 0) name += strlen(implied);
  Widget *widget = add_widget(panel, kind, rect, name);
  if (name[0] >= 'a' && name[0] <= 'z') widget->label[0] = (char)(name[0] - 'a' + 'A');
  widget->param = id;
  return widget;
}

static void add_options(Card *card, ParamId id) {
  const Rect cell = rect_inset(next_cell(card, 1), 3, 0);
  const int count = (int)param_table[id].max + 1;
  const double height = 28, top = round((cell.h - 4 - count * height) / 2);
  for (int i = 0; i < count; i++)
    add_control(card->panel, &OPTION, rect_band(cell, top + i * height, height), id, "")->index = i;
}

static void add(Card *card, ParamId id) {
  const ParamInfo *info = &param_table[id];
  if (info->taper == TAPER_CHOICE && info->max < 3)
    add_options(card, id);
  else
    add_control(card->panel, info->taper == TAPER_TOGGLE ? &SWITCH : &KNOB, next_cell(card, 1), id,
                card->implied);
}

// A knob without the last word of its name.
static void add_shortened(Card *card, ParamId id) {
  char *space = strrchr(add_control(card->panel, &KNOB, next_cell(card, 1), id, "")->label, ' ');
  if (space) *space = '\0';
}

// Controls that follow each other in the table.
static void add_run(Card *card, ParamId first, ParamId last) {
  for (ParamId id = first; id <= last; id++) add(card, id);
}

static void add_title_menu(Card *card, ParamId id) {
  const Rect rect = {card->rect.x + card->rect.w - 134, card->rect.y + 7, 124, 22};
  add_control(card->panel, &MENU, rect, id, "");
}

// At the card's right end.
static void add_graph(Card *card, const WidgetKind *kind, int columns, ParamId first) {
  const double width = columns * COLUMN - (columns > 1 ? 24 : 16);
  const Rect rect = {card->rect.x + card->rect.w - width - 10, card->rect.y + TITLE + 4, width,
                     ROW - TITLE - 14};
  add_widget(card->panel, kind, rect, "")->index = first;
}

static void add_envelope(Panel *panel, int row, ParamId attack, const char *implied) {
  Card card = add_group(panel, row, 0, COLUMNS, param_table[attack].group, implied);
  add_run(&card, attack, attack + 3);
  add_graph(&card, &ENVELOPE_GRAPH, 3, attack);
}

static void lay_out_sound(Panel *panel) {
  Card card = add_group(panel, 0, 0, 4, GROUP_BODY, "");
  add_run(&card, PARAM_LENGTH_RATIO, PARAM_GRAVITY);
  add(&card, PARAM_DRAG);
  card = add_group(panel, 0, 4, 3, GROUP_SHAPE, "");
  add_run(&card, PARAM_TILT, PARAM_FORMANT);
  card = add_group(panel, 1, 0, 4, GROUP_PICKUPS, "");
  add_run(&card, PARAM_BOB, PARAM_ROTATION);
  card = add_group(panel, 1, 4, 3, GROUP_TWIN, "Twin ");
  add_run(&card, PARAM_TWIN, PARAM_TWIN_DETUNE);
  card = add_card(panel, 2, 0, 3, "Waveshaper", "");
  add_run(&card, PARAM_FOLD, PARAM_FOLD_SYMMETRY);
  card = add_group(panel, 2, 3, 4, GROUP_FILTER, "Cutoff ");
  add_title_menu(&card, PARAM_FILTER);
  add_run(&card, PARAM_CUTOFF, PARAM_FILTER_ENV);
  add_envelope(panel, 3, PARAM_ATTACK, "Amp ");
}

static void lay_out_physics(Panel *panel) {
  Card card = add_group(panel, 0, 0, 4, GROUP_LAUNCH, "");
  add_run(&card, PARAM_ANGLE1, PARAM_SPIN2);
  card = add_card(panel, 0, 4, 2, "Variation", "");
  add_run(&card, PARAM_SCATTER, PARAM_SEED);
  card = add_card(panel, 0, 6, 1, param_table[PARAM_RESTART].name, "");
  add(&card, PARAM_RESTART);
  card = add_card(panel, 1, 0, 1, "Losses", "Damping ");
  add(&card, PARAM_DAMPING_TRACK);
  card = add_card(panel, 1, 1, 6, "Rod masses", "");
  add_shortened(&card, PARAM_ROD_MASS1);
  add_shortened(&card, PARAM_ROD_MASS2);
  add(&card, PARAM_RODS);
  add_graph(&card, &RODS_GRAPH, 3, PARAM_ROD_MASS1);
  card = add_card(panel, 2, 0, COLUMNS, "Damping shares", "Damping on ");
  add_run(&card, PARAM_DAMPING_BOB1, PARAM_DAMPING_ROD2);
  add_graph(&card, &SHARES_GRAPH, 3, PARAM_DAMPING_BOB1);
  card = add_card(panel, 3, 0, COLUMNS, "Drag shares", "Drag on ");
  add_run(&card, PARAM_DRAG_BOB1, PARAM_DRAG_ROD2);
  add_graph(&card, &SHARES_GRAPH, 3, PARAM_DRAG_BOB1);
}

static void lay_out_modulation(Panel *panel) {
  const Rect slots = {PAGE_X, TOP, PAGE_WIDTH, 2 * ROW + GAP};
  add_widget(panel, &CARD, slots, "");
  add_widget(panel, &HEADING, (Rect){slots.x + 36, slots.y, 140, TITLE}, "Source");
  add_widget(panel, &HEADING, (Rect){slots.x + 202, slots.y, 140, TITLE}, "Target");
  add_widget(panel, &HEADING, (Rect){slots.x + 344, slots.y, 140, TITLE}, "Amount");
  for (int slot = 0; slot < MOD_SLOTS; slot++) {
    const double x = slots.x, y = slots.y + TITLE + 6 + slot * 41;
    const ModSlotParams *params = &mod_slot_params[slot];
    add_widget(panel, &SLOT, (Rect){x + 8, y, 196, 30}, "")->index = slot;
    add_control(panel, &MENU, (Rect){x + 38, y, 142, 30}, params->source, "");
    add_control(panel, &MENU, (Rect){x + 204, y, 136, 30}, params->target, "");
    add_control(panel, &SLIDER, (Rect){x + 348, y, 194, 30}, params->amount, "");
  }
  Card card = add_group(panel, 2, 0, 4, GROUP_SWAY, "Sway ");
  add_run(&card, PARAM_SWAY_RATE, PARAM_SWAY_CHAOS);
  card.implied = "Sway tempo ";
  add(&card, PARAM_SWAY_SYNC);
  add_graph(&card, &SWAY_GRAPH, 1, PARAM_SWAY_RATE);
  card = add_group(panel, 2, 4, 3, GROUP_LFO, "LFO ");
  add(&card, PARAM_LFO_RATE);
  card.implied = "LFO tempo ";
  add(&card, PARAM_LFO_SYNC);
  add_graph(&card, &LFO_GRAPH, 1, PARAM_LFO_SHAPE);
  add_title_menu(&card, PARAM_LFO_SHAPE);
  add_envelope(panel, 3, PARAM_MOD_ATTACK, "Mod ");
}

static void lay_out_play(Panel *panel) {
  Card card = add_group(panel, 0, 0, 4, GROUP_PLAYING, "");
  add_run(&card, PARAM_VOICES, PARAM_VELOCITY);
  card = add_card(panel, 0, 4, 3, "Tuning", "");
  add_run(&card, PARAM_OCTAVE, PARAM_FINE);
  card = add_card(panel, 1, 0, 4, "MIDI in", "");
  add(&card, PARAM_SETUP_BEND_RANGE);
  add(&card, PARAM_SETUP_MPE);
  add_shortened(&card, PARAM_SETUP_MPE_BEND_RANGE);
  add_shortened(&card, PARAM_SETUP_REFERENCE);
  card = add_group(panel, 1, 4, 3, GROUP_OUTPUT, "");
  add_run(&card, PARAM_GAIN, PARAM_ENABLED);
  card = add_card(panel, 2, 0, COLUMNS, "MIDI out", "CC for ");
  add_run(&card, PARAM_SETUP_CC_OUT, PARAM_SETUP_CC_CHANNEL);
  add_graph(&card, &SWAY_GRAPH, 3, PARAM_SWAY_RATE);
  card = add_card(panel, 3, 0, COLUMNS, "Keyboard", "");
  add_widget(panel, &KEYBOARD, rect_inset(next_cell(&card, COLUMNS), 8, 3), "Keyboard")->help =
      "Click to play, louder toward the front. Audition holds the last key played.";
}

static void lay_out_header(Panel *panel) {
  static const char *const TABS[] = {"Sound", "Physics", "Modulation", "Play", "Presets"};
  enum { Y = 11, HEIGHT = 30, STEP = 30, FILE_WIDTH = 56, AUDITION_WIDTH = 104 };
  add_widget(panel, &LOGO, (Rect){MARGIN, 0, 140, TOP}, "Swipple");
  const double left = MARGIN + 160, audition_x = MARGIN + LEFT_WIDTH - AUDITION_WIDTH;
  double right = audition_x - GAP;
  for (Page page = PAGE_SAVE; panel->host.save && page >= PAGE_OPEN; page--) {
    Widget *button =
        add_widget(panel, &FILE_BUTTON, (Rect){right - FILE_WIDTH, Y, FILE_WIDTH, HEIGHT},
                   page == PAGE_OPEN ? "Open" : "Save");
    button->index = (int)page;
    button->help = "Patch files are plain text, which swipple render reads too.";
    right -= FILE_WIDTH + (page == PAGE_OPEN ? GAP : 2);
  }
  add_widget(panel, &PRESET_STEP, (Rect){left, Y, STEP, HEIGHT}, "Previous preset")->index = -1;
  add_widget(panel, &PRESET_NAME, (Rect){left + STEP + 2, Y, right - left - 2 * STEP - 4, HEIGHT},
             "Preset")
      ->help = "Click to browse the presets by category.";
  add_widget(panel, &PRESET_STEP, (Rect){right - STEP, Y, STEP, HEIGHT}, "Next preset")->index = 1;
  add_widget(panel, &AUDITION, (Rect){audition_x, Y, AUDITION_WIDTH, HEIGHT}, "Audition")->help =
      "Holds a note until you click again. In Drone mode it lets the pendulum go anew.";
  const double width = PAGE_WIDTH / (PAGE_PRESETS + 1.0);
  for (int page = 0; page <= PAGE_PRESETS; page++)
    add_widget(panel, &TAB, (Rect){PAGE_X + page * width, Y, width, TOP - Y - 4}, TABS[page])
        ->index = page;
}

static void lay_out_stage(Panel *panel) {
  const Rect stage = {MARGIN, TOP, STAGE_WIDTH, STAGE_HEIGHT};
  add_widget(panel, &WELL, (Rect){MARGIN, TOP, LEFT_WIDTH, STAGE_HEIGHT}, "");
  add_widget(panel, &STAGE, stage, "Pendulum")->help =
      "Drag a bob to set where it is let go, or throw it to give it spin. L and R are the pickups.";
  const double y = stage.y + stage.h - 38;
  add_control(panel, &TRIGGER, (Rect){stage.x + 12, y, 66, 26}, PARAM_TRIGGER, "");
  add_control(panel, &LATCH, (Rect){stage.x + stage.w - 78, y, 66, 26}, PARAM_FREEZE, "");

  const Rect side = {stage.x + stage.w + 16, TOP, LEFT_WIDTH - STAGE_WIDTH - 30, STAGE_HEIGHT};
  add_widget(panel, &WAVEFORM, rect_band(side, 8, 128), "Waveform")->help =
      "The output in mono, enlarged to fit. Below 20 Hz, bob 2's x over the last four cycles.";
  add_widget(panel, &SPECTRUM, rect_band(side, 144, 128), "Spectrum")->help =
      "The output's spectrum over 72 dB. A tone shows peaks, and chaos fills the gaps.";
  add_widget(panel, &CHAOS_METER, rect_band(side, 284, 66), "Motion")->help =
      "How nearly the swing repeats itself, measured from the last four cycles.";
  add_widget(panel, &LEVEL_METER, rect_band(side, 360, 68), "Output")->help =
      "The peak level of left and right, in dBFS.";
}

static void lay_out_main_controls(Panel *panel) {
  enum { Y = TOP + STAGE_HEIGHT + GAP, NARROW = COLUMN - GAP, WIDE = 2 * COLUMN - GAP };
  Card card = add_card_at(panel, (Rect){MARGIN, Y, WIDE, ROW}, param_table[PARAM_MODE].name, "");
  add_run(&card, PARAM_MODE, PARAM_FREQUENCY);
  const Rect large = {MARGIN + WIDE + GAP, Y, LEFT_WIDTH - WIDE - NARROW - 2 * GAP, ROW};
  add_widget(panel, &CARD, large, "");
  const double width = (large.w - 12) / 4;
  for (int i = 0; i < 4; i++)
    add_control(panel, &LARGE_KNOB, (Rect){large.x + 6 + i * width, Y + 4, width, ROW - 14},
                PARAM_CHAOS + i, "");
  card = add_card_at(panel, (Rect){MARGIN + LEFT_WIDTH - NARROW, Y, NARROW, ROW},
                     group_table[GROUP_OUTPUT].name, "");
  add(&card, PARAM_GAIN);
}

void lay_out(Panel *panel) {
  panel->widget_count = panel->popup = 0;
  panel->layout_stale = false;
  panel->backdrop_stale = true;
  lay_out_header(panel);
  lay_out_stage(panel);
  lay_out_main_controls(panel);
  add_widget(panel, &HELP_LINE, (Rect){MARGIN + 4, TOP + PAGE_HEIGHT, PANEL_WIDTH - 32, 30}, "");
  const Rect page = {PAGE_X, TOP, PAGE_WIDTH, PAGE_HEIGHT};
  switch (panel->page) {
  case PAGE_SOUND: lay_out_sound(panel); break;
  case PAGE_PHYSICS: lay_out_physics(panel); break;
  case PAGE_MODULATION: lay_out_modulation(panel); break;
  case PAGE_PLAY: lay_out_play(panel); break;
  case PAGE_PRESETS: lay_out_presets(panel, page); break;
  default: lay_out_files(panel, page); break;
  }
}
