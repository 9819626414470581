// usage: spectrograms sweeps|focus FILE.png
// Draws one of the manual's pairs of spectrograms, in each of which a control goes from 0 to 1.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cairo.h>

#include "tests/manual/gradual_calm.h"

enum { WIDE = 520, HIGH = 280, LEFT = 56, TOP = 40, BOTTOM = 34, RIGHT = 20 };
enum { SECONDS = 13, TOP_HERTZ = 4000, RANGE_DB = 80 };

#define WINDOW_SECONDS 0.17

// From the window's dark ground, through its orange, to white.
static void set_heat(cairo_t *cr, double heat) {
  heat = fmin(fmax(heat, 0), 1);
  cairo_set_source_rgb(cr, 0.05 + fmin(0.95, 1.3 * heat), 0.06 + 0.9 * heat * heat,
                       0.08 + 0.8 * pow(heat, 5));
}

static void label(cairo_t *cr, double x, double y, double align, const char *text) {
  cairo_text_extents_t extents;
  cairo_text_extents(cr, text, &extents);
  cairo_move_to(cr, x - align * extents.x_advance, y);
  cairo_show_text(cr, text);
}

static void draw_sweep(cairo_t *cr, const char *title, ParamId swept, Rig *rig) {
  for (int n = 0; n < 1000 * SECONDS; n++) {
    engine_set_param(rig->engine, swept, (float)n / (1000 * SECONDS));
    rig_run(rig, 0.001);
  }
  for (int x = 0; x < WIDE; x++) {
    const double from = x * (SECONDS - WINDOW_SECONDS) / WIDE;
    const Spectrum s = spectrum_of(signal_part(rig->mid, from, from + WINDOW_SECONDS));
    for (int y = 0; y < HIGH; y++) {
      const size_t bin = (size_t)(TOP_HERTZ * (HIGH - y - 0.5) / HIGH / s.bin_hertz + 0.5);
      set_heat(cr, 1 + (10 * log10(s.power[bin] / s.total) + 6) / RANGE_DB);
      cairo_rectangle(cr, LEFT + x, TOP + y, 1, 1);
      cairo_fill(cr);
    }
    free(s.power);
  }
  cairo_set_source_rgb(cr, 0.8, 0.83, 0.88);
  label(cr, LEFT, TOP - 14, 0, title);
  for (int n = 0; n <= 4; n++) {
    char text[16];
    snprintf(text, sizeof text, "%g", n / 4.0);
    label(cr, LEFT + WIDE * n / 4.0, TOP + HIGH + 20, 0.5, text);
    snprintf(text, sizeof text, "%d kHz", n);
    label(cr, LEFT - 8, TOP + HIGH * (1 - n / 4.0) + 4, 1, text);
  }
  cairo_translate(cr, LEFT + WIDE + RIGHT, 0);
}

static void draw_plain_sweeps(cairo_t *cr) {
  draw_sweep(cr, "Chaos from 0 to 1, on a 220 Hz drone", PARAM_CHAOS,
             rig_open("mode=Drone, frequency=220"));
  draw_sweep(cr, "Damping from 0 to 1, with Chaos at 0.9", PARAM_DAMPING,
             rig_open("mode=Drone, frequency=220, chaos=0.9"));
}

static void draw_focus(cairo_t *cr) {
  draw_sweep(cr, "Gradual Calm on A3: Damping from 0 to 1", PARAM_DAMPING, gradual_calm(57, ""));
  draw_sweep(cr, "The same, with Focus and Breath at 0", PARAM_DAMPING,
             gradual_calm(57, "focus=0, breath=0"));
}

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 2 * (LEFT + WIDE + RIGHT),
                                                      TOP + HIGH + BOTTOM);
  cairo_t *cr = cairo_create(image);
  cairo_set_source_rgb(cr, 0.1, 0.12, 0.15);
  cairo_paint(cr);
  cairo_select_font_face(cr, "Inter", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
  cairo_set_font_size(cr, 14);
  if (strcmp(argv[1], "focus") == 0)
    draw_focus(cr);
  else
    draw_plain_sweeps(cr);
  const cairo_status_t status = cairo_surface_write_to_png(image, argv[2]);
  cairo_destroy(cr);
  cairo_surface_destroy(image);
  return status != CAIRO_STATUS_SUCCESS;
}
