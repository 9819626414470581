// The manual's two reference pages.
#include "core/params/param_text.h"
#include "tools/generate/output.h"
#include "tools/generate/writers.h"

enum { LONGEST_LIST_IN_A_CELL = 6 };

static const char *const UNITS[] = {[UNIT_NONE] = "",        [UNIT_RATIO] = "",
                                    [UNIT_HERTZ] = " Hz",    [UNIT_SECONDS] = " s",
                                    [UNIT_DEGREES] = "°",    [UNIT_DECIBELS] = " dB",
                                    [UNIT_OCTAVES] = " oct", [UNIT_SEMITONES] = " semitones",
                                    [UNIT_CENTS] = " cents"};

static FILE *open_page(const char *root, const char *name, const char *opening) {
  FILE *file = open_generated("%s/docs/%s.md", root, name);
  fprintf(file, "<!-- " GENERATED_NOTICE " -->\n%s", opening);
  return file;
}

static bool has_long_list(const ParamInfo *info) {
  return info->choices && info->max >= LONGEST_LIST_IN_A_CELL;
}

static void put_choices(FILE *file, const ParamInfo *info) {
  for (int choice = 0; choice <= (int)info->max; choice++) {
    fprintf(file, "%s%d ", choice == 0 ? "" : ", ", choice);
    put_cell(file, info->choices[choice]);
  }
}

static void put_range(FILE *file, const ParamInfo *info) {
  if (has_long_list(info))
    fputs("[See below](#long-lists)", file);
  else if (info->choices)
    put_choices(file, info);
  else if (info->taper >= TAPER_TOGGLE)
    fputs(info->taper == TAPER_TOGGLE ? "0 Off, 1 On" : "Rising from 0 to 1", file);
  else
    fprintf(file, "%g to %g%s%s", (double)info->min, (double)info->max, UNITS[info->unit],
            info->taper == TAPER_INTEGER ? ", whole" : "");
}

static void put_control(FILE *file, ParamId id) {
  const ParamInfo *info = &param_table[id];
  char initial[PARAM_TEXT_SIZE];
  param_format_exact(id, info->initial, initial);
  fprintf(file, "| %s | `%s` | ", info->name, info->symbol);
  put_range(file, info);
  fprintf(file, " | %s | ", initial);
  put_cell(file, info->help);
  fputs(" |\n", file);
}

// Each list once, with the symbols of the controls that share it.
static void put_long_lists(FILE *file) {
  bool listed[PARAM_COUNT] = {false};
  fputs("\n## Long lists\n\n| Controls | Choices |\n|---|---|\n", file);
  for (ParamId id = 0; id < PARAM_COUNT; id++) {
    if (!has_long_list(&param_table[id]) || listed[id]) continue;
    for (ParamId other = id; other < PARAM_COUNT; other++) {
      if (param_table[other].choices != param_table[id].choices) continue;
      fprintf(file, "%s`%s`", other == id ? "| " : ", ", param_table[other].symbol);
      listed[other] = true;
    }
    fputs(" | ", file);
    put_choices(file, &param_table[id]);
    fputs(" |\n", file);
  }
}

static void put_voltages(FILE *file, const char *title, const CvInfo *table, size_t count) {
  fprintf(file, "\n## %s\n\n| Port | Symbol | Range | Meaning |\n|---|---|---|---|\n", title);
  for (const CvInfo *info = table; info < table + count; info++) {
    fprintf(file, "| %s | `%s` | %g to %g | ", info->name, info->symbol, (double)info->min,
            (double)info->max);
    put_cell(file, info->help);
    fputs(" |\n", file);
  }
}

static void write_parameters(const char *root) {
  FILE *file = open_page(
      root, "parameters",
      "# Parameters\n\n"
      "Every control is a port that a host can automate. Hosts show its name; patch files and\n"
      "`swipple render --set` use its symbol. A port clamps a value that is out of range, and\n"
      "takes NaN for its default.\n\n"
      "Swipple and Swipple CV have the same controls and defaults, except that Swipple CV starts\n"
      "in Drone mode. Only it has the CV ports. Presets set everything but Trigger, Enabled and\n"
      "the Setup group.\n\n"
      "[Swipple FX](fx.md) adds the Shake group, and has some defaults of its own.\n");
  for (ParamGroup group = 0; group < GROUP_COUNT; group++) {
    fprintf(file, "\n## %s\n\n| Control | Symbol | Range | Default | What it does |\n",
            group_table[group].name);
    fputs("|---|---|---|---|---|\n", file);
    for (ParamId id = 0; id < PARAM_COUNT; id++)
      if (param_table[id].group == group) put_control(file, id);
  }
  put_long_lists(file);
  put_voltages(file, "CV outputs", cv_output_table, CV_OUT_COUNT);
  put_voltages(file, "CV inputs", cv_input_table, CV_IN_COUNT);
  close_generated(file);
}

static void write_presets(const char *root, const Factory *factory) {
  FILE *file = open_page(
      root, "presets",
      "# Presets\n\n"
      "Choose a preset in the window or in your host's preset menu, or render one with\n"
      "`swipple render --preset NAME -o FILE`. Each sets every control of the sound and leaves\n"
      "the Setup group alone. Its source is a text file in `presets/`.\n");
  for (size_t i = 0; i < factory->count; i++) {
    const FactoryPreset *preset = &factory->preset[i];
    char mode[PARAM_TEXT_SIZE];
    param_format(PARAM_MODE, preset->file.patch.value[PARAM_MODE], mode);
    if (starts_bank(factory, i))
      fprintf(file, "\n## %s\n\n| Preset | Mode | What to try |\n|---|---|---|\n",
              preset->bank->name);
    fputs("| ", file);
    put_cell(file, preset->file.name);
    fprintf(file, " | %s | ", mode);
    put_cell(file, preset->file.hint);
    fputs(" |\n", file);
  }
  close_generated(file);
}

void write_manual(const char *root, const Factory *factory) {
  write_parameters(root);
  write_presets(root, factory);
}
