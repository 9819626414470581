// usage: bench NANOSECONDS
// Times the built plugin through a host, in units of the textbook step that took NANOSECONDS.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "core/dsp/float_mode.h"
#include "core/kernel/select.h"
#include "core/params/presets.h"
#include "core/params/variants.h"
#include "core/voice/test_bed.h"
#include "tests/engine/measure.h"
#include "tests/plugin/dice.h"
#include "tests/plugin/host.h"

enum { BLOCK = 1024, BLOCKS_A_ROUND = 6, SMALL_BLOCK = 64, SMALL_BLOCKS = 3000, TAKES = 4 };

// Eight notes from C3 to G5. Presets are timed over its first 0.7 s, attack and all.
enum { CHORD_NOTES = 8, CHORD_BLOCKS = 33, CHORD_TRIES = 6 };
static const uint8_t CHORD[CHORD_NOTES] = {48, 55, 60, 64, 67, 71, 74, 79};

typedef struct {
  const char *name;
  int voices, first_note, interval; // with no first note, they are the chord
  const char *settings;             // on top of chaos and drag
} Case;

#define MODULATED                                                                                  \
  "filter=1 mod1_source=9 mod1_target=1 mod1_amount=-0.1 mod2_source=10 mod2_target=18 "           \
  "mod2_amount=0.2"
#define EVERYTHING                                                                                 \
  MODULATED                                                                                        \
  " twin=1 length_ratio=4 mass_ratio=10 gravity=4 lock=0.5 sync=0.5 fold=1 saturation=1 "          \
  "drag_rod2=1 damping_track=0.5 mod3_source=9 mod3_target=7 mod3_amount=-0.1 mod4_source=9 "      \
  "mod4_target=11 mod4_amount=0.1 mod5_source=11 mod5_target=16 mod5_amount=0.2 "                  \
  "mod6_source=9 mod6_target=3 mod6_amount=0.1"

static const Case CASES[] = {
    {"16 voices, E2 to A#4", 16, 40, 2, ""},
    {"16 voices, F#4 to C7", 16, 66, 2, ""},
    {"8 voices", 8, 40, 4, ""},
    {"4 voices", 4, 40, 8, ""},
    {"2 voices", 2, 40, 16, ""},
    {"1 voice", 1, 57, 0, ""},
    {"No note", 0, 0, 0, ""},
    {"1 voice, with chorus, delay and reverb", 1, 57, 0,
     "chorus_mix=0.5 delay_mix=0.3 reverb_mix=0.3"},
    {"The chord in chaos", CHORD_NOTES, 0, 0, "drag=0"},
    {"The same with Focus, Breath and Auto level", CHORD_NOTES, 0, 0,
     "drag=0 focus=1 breath=0.5 auto_level=1"},
    {"16 voices, filtered and modulated", 16, 40, 2, MODULATED},
    {"16 voices, with a filter envelope", 16, 40, 2, "filter=1 filter_env=3 mod_decay=20"},
    {"16 voices, decayed to nothing", 16, 40, 2, "drive=0 damping=0.5"},
    {"Worst case", 16, 112, 1, EVERYTHING}};

static double unit; // nanoseconds

static double nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static void press(Host *host, const Case *c) {
  for (int n = 0; n < c->voices; n++)
    host_add_midi(host, 0, 0x90,
                  c->first_note ? (uint8_t)(c->first_note + n * c->interval) : CHORD[n], 100);
}

static void play(Host *host, const Case *c) {
  press(host, c);
  for (int n = 0; n < 15; n++) host_run(host, BLOCK);
}

static Host *swipple_playing(const Case *c, const char *kernel) {
  setenv("SWIPPLE_KERNEL", kernel, 1);
  Host *host = host_open(SWIPPLE_STEREO_URI, HOST_RATE);
  char text[1024], *rest = NULL;
  snprintf(text, sizeof text, "chaos=0.8 drag=0.2 %s", c->settings);
  for (char *pair = strtok_r(text, " ", &rest); pair; pair = strtok_r(NULL, " ", &rest)) {
    char *equals = pair + strcspn(pair, "=");
    *equals = 0;
    host_set(host, pair, strtof(equals + 1, NULL));
  }
  play(host, c);
  return host;
}

// Each time is the best of a second's rounds, since whatever else the machine does only adds to
// it.
static bool keeps_trying(double began) { return nanoseconds() - began < 1e9; }

static double frame_cost(Host *host) {
  double best = INFINITY;
  for (const double began = nanoseconds(); keeps_trying(began);) {
    const double start = nanoseconds();
    for (int n = 0; n < BLOCKS_A_ROUND; n++) host_run(host, BLOCK);
    best = fmin(best, nanoseconds() - start);
  }
  return best / (BLOCKS_A_ROUND * BLOCK) / unit;
}

static double case_cost(const Case *c, const Kernel *kernel) {
  Host *host = swipple_playing(c, kernel->name);
  const double cost = frame_cost(host);
  host_close(host);
  return cost;
}

static double effect_cost(const Case *unused, const Kernel *kernel) {
  (void)unused;
  setenv("SWIPPLE_KERNEL", kernel->name, 1);
  Host *host = host_open(SWIPPLE_FX_URI, HOST_RATE);
  Dice dice = {1};
  for (int frame = 0; frame < BLOCK; frame++) {
    host_signal(host, "in_l")[frame] = 0.4f * (dice_fraction(&dice) - 0.5f);
    host_signal(host, "in_r")[frame] = 0.4f * (dice_fraction(&dice) - 0.5f);
  }
  const double cost = frame_cost(host);
  host_close(host);
  return cost;
}

static int compare(const void *a, const void *b) {
  const double first = *(const double *)a, second = *(const double *)b;
  return (first > second) - (first < second);
}

// As a percentage of the block's own duration. Every take is the same, so each block counts with
// its best time of a few, which leaves out the machine's own interruptions.
static double slowest_block(const Case *c, const Kernel *kernel) {
  static double times[SMALL_BLOCKS];
  for (int take = 0; take < TAKES; take++) {
    Host *host = swipple_playing(c, kernel->name);
    for (int n = 0; n < SMALL_BLOCKS; n++) {
      const double start = nanoseconds();
      host_run(host, SMALL_BLOCK);
      times[n] = fmin(nanoseconds() - start, take == 0 ? INFINITY : times[n]);
    }
    host_close(host);
  }
  qsort(times, SMALL_BLOCKS, sizeof *times, compare);
  return 100 * times[SMALL_BLOCKS - 1] / (1e9 * SMALL_BLOCK / HOST_RATE);
}

// One step of one lane in a full pack, with the motor, all eight drags and the pickups.
static double bare_step(const Case *c, const Kernel *kernel) {
  const Clock clock = clock_make(HOST_RATE);
  Patch patch = patch_default();
  patch.value[PARAM_CHAOS] = 0.8f;
  patch.value[PARAM_DRAG] = 0.2f;
  for (ParamId id = PARAM_DAMPING_BOB1; id <= PARAM_DRAG_ROD2; id++) patch.value[id] = 0.5f;
  Body body = {0};
  body_update(&body, &patch);
  float coefficients[COEFFICIENT_ROWS] = {0};
  motion_coefficients(&(CoefficientInputs){&clock, &patch, &body, 220, 1, 1, 0, OVERSAMPLINGS - 1},
                      coefficients);
  static TestBed bed;
  bed.lanes = 0;
  for (int n = 0; n < c->voices; n++)
    bed_add(&bed, coefficients, (const double[]){1, 0.1 * n, 0, 0});
  const FloatMode callers = float_mode_enter();
  double best = INFINITY;
  for (const double began = nanoseconds(); keeps_trying(began);) {
    const double start = nanoseconds();
    for (int n = 0; n < 200; n++) bed_run(&bed, kernel, 0);
    best = fmin(best, nanoseconds() - start);
  }
  float_mode_leave(callers);
  return best / (200 * SPAN_FRAMES * c->voices) / unit;
}

static void print_row(const char *name, const Case *c,
                      double (*measure)(const Case *, const Kernel *)) {
  const KernelList list = kernels_available();
  printf("%-44s", name);
  for (int n = list.count - 1; n >= 0; n--) printf("%9.3f", measure(c, list.kernel[n]));
  putchar('\n');
  fflush(stdout);
}

// In steps a frame, or 0 if another synth is silent. For that, `preset` is NULL.
static double chord_cost(const char *uri, const Preset *preset) {
  Host *host = host_open(uri, HOST_RATE);
  for (ParamId id = 0; preset && id < PARAM_COUNT; id++)
    if (param_is_sound(id) && variant_port_index(VARIANT_STEREO, PORT_CONTROL, id) != NO_PORT)
      host_set(host, param_table[id].symbol, preset->patch.value[id]);
  host_run(host, BLOCK);
  press(host, &(Case){.voices = CHORD_NOTES});
  const double start = nanoseconds();
  for (int n = 0; n < CHORD_BLOCKS; n++) host_run(host, BLOCK);
  const double cost = (nanoseconds() - start) / (CHORD_BLOCKS * BLOCK) / unit;
  const bool sounds = peak_of((Signal){host_left_output(host), BLOCK, HOST_RATE}) > 0;
  host_close(host);
  return preset || sounds ? cost : 0;
}

static void print_chord_row(const char *what, const char *name, double cost) {
  char label[128];
  snprintf(label, sizeof label, "%s%s", what, name);
  printf("%-44s%9.3f%9.1f%%\n", label, cost, cost * unit * HOST_RATE * 1e-7);
  fflush(stdout);
}

// The tries of one preset lie far apart, so that a busy moment spoils only one of them.
static void time_bank(const KernelList *list, double (*best)[factory_preset_count]) {
  for (int attempt = 0; attempt < CHORD_TRIES; attempt++)
    for (int k = 0; k < list->count; k++) {
      setenv("SWIPPLE_KERNEL", list->kernel[k]->name, 1);
      for (size_t n = 0; n < factory_preset_count; n++) {
        if (factory_presets[n].patch.value[PARAM_MODE] == MODE_DRONE) continue;
        const double cost = chord_cost(SWIPPLE_STEREO_URI, &factory_presets[n]);
        best[k][n] = attempt == 0 ? cost : fmin(best[k][n], cost);
      }
    }
}

static void print_bank(Mode mode, const Kernel *kernel, const double *best) {
  double costs[factory_preset_count], most = 0;
  const char *dearest = "";
  size_t count = 0;
  for (size_t n = 0; n < factory_preset_count; n++) {
    if (factory_presets[n].patch.value[PARAM_MODE] != (float)mode) continue;
    if (best[n] > most) dearest = factory_presets[n].name;
    most = fmax(most, costs[count++] = best[n]);
  }
  if (count == 0) return;
  qsort(costs, count, sizeof *costs, compare);
  print_chord_row(mode == MODE_POLY ? "Median of the Poly presets, "
                                    : "Median of the Mono presets, ",
                  kernel->name, costs[count / 2]);
  print_chord_row("  The dearest: ", dearest, most);
}

static void print_other(const char *uri, const char *name) {
  const bool installed =
      lilv_plugins_get_by_uri(lilv_world_get_all_plugins(host_world()), host_node(uri));
  double cost = installed ? INFINITY : 0;
  for (const double began = nanoseconds(); cost > 0 && keeps_trying(began);)
    cost = fmin(cost, chord_cost(uri, NULL));
  if (cost > 0)
    print_chord_row(name, ", default patch", cost);
  else
    printf("%-44s%s\n", name, installed ? "silent" : "not installed");
}

int main(int argc, char **argv) {
  unit = argc == 2 ? strtod(argv[1], NULL) : 0;
  if (unit <= 0) return 2;
  printf("A textbook step takes %.0f ns.\n\n%-44s%9s%10s\n", unit, "An eight-note chord at 48 kHz",
         "steps", "of a core");
  const KernelList list = kernels_available();
  double best[list.count][factory_preset_count];
  memset(best, 0, sizeof best);
  time_bank(&list, best);
  for (int n = list.count - 1; n >= 0; n--) {
    print_bank(MODE_POLY, list.kernel[n], best[n]);
    print_bank(MODE_MONO, list.kernel[n], best[n]);
  }
  setenv("QT_QPA_PLATFORM", "offscreen", 1); // synthv1 starts Qt even without its window
  lilv_world_load_all(host_world());
  print_other("http://synthv1.sourceforge.net/lv2", "synthv1");
  print_other("http://drobilla.net/plugins/mda/JX10", "mda JX10");

  printf("\n%-44s", "Steps a frame");
  for (int n = list.count - 1; n >= 0; n--) printf("%9s", list.kernel[n]->name);
  putchar('\n');
  const size_t count = sizeof CASES / sizeof *CASES;
  for (size_t n = 0; n < count; n++) print_row(CASES[n].name, &CASES[n], case_cost);
  print_row("Swipple FX, as it opens, on noise", NULL, effect_cost);
  print_row("The kernel's bare step, for one pendulum", &CASES[0], bare_step);

  puts("\nThe slowest 64-frame block of 4 s, in % of its duration");
  print_row(CASES[0].name, &CASES[0], slowest_block);
  print_row(CASES[count - 1].name, &CASES[count - 1], slowest_block);
  return 0;
}
