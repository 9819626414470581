#include "ui/widgets/afterglow.h"

#include "ui/widgets/figure.h"

enum { BORDER = 4, BLOCK = 16 }; // pixels
static const double FADE_SECONDS = 0.25, DARK = 0.01;
static const double LIGHT = 56; // of 255, from one pass over a pixel

void afterglow_free(Afterglow *glow) {
  for (int twin = 0; twin < 2; twin++) cairo_surface_destroy(glow->light[twin]);
  *glow = (Afterglow){0};
}

void afterglow_resize(Afterglow *glow, double scale) {
  const double reach = PENDULUM_REACH * scale;
  if (reach == glow->reach) return;
  afterglow_free(glow);
  glow->reach = reach;
  const int size = (int)ceil(2 * (reach + BORDER) / BLOCK) * BLOCK;
  for (int twin = 0; twin < 2; twin++)
    glow->light[twin] = cairo_image_surface_create(CAIRO_FORMAT_A8, size, size);
}

// A square whose side is a multiple of BLOCK, so that its rows have no padding.
typedef struct {
  unsigned char *pixels;
  int size;
} Mask;

static Mask open_mask(cairo_surface_t *surface) {
  if (!surface) return (Mask){NULL, 0};
  cairo_surface_flush(surface);
  return (Mask){cairo_image_surface_get_data(surface), cairo_image_surface_get_width(surface)};
}

static void brighten(unsigned char *pixel, int light) {
  *pixel = (unsigned char)(*pixel + ((255 - *pixel) * light >> 8));
}

// Shares the light between the four nearest pixels.
static void shine(Mask mask, Point at, double light) {
  if (!(at.x >= 0 && at.y >= 0 && at.x < mask.size - 1 && at.y < mask.size - 1)) return;
  const int x = (int)at.x, y = (int)at.y;
  const double right = at.x - x, lower = light * (at.y - y), upper = light - lower;
  unsigned char *pixel = mask.pixels + (ptrdiff_t)y * mask.size + x;
  brighten(pixel, (int)(upper * (1 - right)));
  brighten(pixel + 1, (int)(upper * right));
  brighten(pixel + mask.size, (int)(lower * (1 - right)));
  brighten(pixel + mask.size + 1, (int)(lower * right));
}

static void shine_along(Mask mask, const Point p[4], double light) {
  const double length = distance(p[1], p[2]);
  const int steps = (int)length + 1;
  light *= fmax(length / steps, 0.5);
  for (int i = 0; i < steps; i++) shine(mask, catmull_rom(p, (double)i / steps), light);
}

void afterglow_add(Afterglow *glow, const Snapshot *snapshot) {
  // Lines stay a pixel wide at every scale, so they are brighter where pixels are smaller.
  const double light = LIGHT * sqrt(glow->reach / PENDULUM_REACH);
  for (size_t twin = 0; twin < snapshot->pendulums; twin++) {
    const Mask mask = open_mask(glow->light[twin]);
    if (!mask.pixels) return;
    const double centre = (mask.size - 1) / 2.0;
    Point path[SNAPSHOT_POINTS];
    for (size_t i = 0; i < snapshot->points; i++) {
      const Point bob = snapshot_bob2(snapshot->trail[twin][i]);
      path[i] = (Point){centre + bob.x * glow->reach, centre + bob.y * glow->reach};
    }
    for (size_t i = 0; i + 3 < snapshot->points; i++) shine_along(mask, path + i, light);
    cairo_surface_mark_dirty(glow->light[twin]);
    glow->left[twin] = 1;
  }
}

// A loop of fixed length, which compilers vectorise even at -O2.
static void dim_block(unsigned char *pixels, unsigned char kept) {
  for (int i = 0; i < BLOCK; i++) pixels[i] = (unsigned char)(pixels[i] * kept >> 8);
}

bool afterglow_fade(Afterglow *glow, double seconds) {
  const bool was_lit = glow->left[0] > 0 || glow->left[1] > 0;
  for (int twin = 0; twin < 2; twin++) {
    if (glow->left[twin] == 0) continue;
    double kept = exp(-seconds / FADE_SECONDS);
    if (glow->left[twin] * kept < DARK) kept = 0;
    glow->left[twin] *= kept;
    const Mask mask = open_mask(glow->light[twin]);
    for (int i = 0; i < mask.size * mask.size; i += BLOCK)
      dim_block(mask.pixels + i, (unsigned char)(255 * kept));
    cairo_surface_mark_dirty(glow->light[twin]);
  }
  return was_lit;
}

void afterglow_draw(const Afterglow *glow, Canvas *canvas, Point pivot, int twin, Colour colour) {
  if (glow->left[twin] == 0) return;
  const double half = cairo_image_surface_get_width(glow->light[twin]) / 2.0;
  cairo_save(canvas->cairo);
  cairo_identity_matrix(canvas->cairo);
  set_colour(canvas, colour);
  cairo_mask_surface(canvas->cairo, glow->light[twin], round(pivot.x * canvas->scale - half),
                     round(pivot.y * canvas->scale - half));
  cairo_restore(canvas->cairo);
}
