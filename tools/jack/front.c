#include "tools/jack/front.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/files/patch_file.h"
#include "tools/files/text.h"
#include "ui/host/x11_window.h"
#include "ui/model/folder.h"

const bool front_is_built = true;

struct Front {
  Client *client;
  Panel *panel;
  X11Window *window;
};

static void set_control(void *context, ParamId id, float value) {
  client_set(((Front *)context)->client, id, value);
}

// JACK records no automation.
static void ignore_touch(void *context, ParamId id, bool held) {
  (void)context, (void)id, (void)held;
}

static void send_midi(void *context, const uint8_t bytes[3]) {
  client_send_midi(((Front *)context)->client, bytes);
}

static void show_patch(Front *front, const Patch *patch) {
  for (ParamId id = 0; id < PARAM_COUNT; id++) {
    client_set(front->client, id, patch->value[id]);
    panel_set_value(front->panel, id, patch->value[id]);
  }
}

static bool refuse(const Problem *problem, char error[PANEL_MESSAGE_SIZE]) {
  text_copy(error, PANEL_MESSAGE_SIZE, problem->text);
  return false;
}

static bool open_patch(void *context, const char *path, char error[PANEL_MESSAGE_SIZE]) {
  Front *front = context;
  PatchFile file;
  Problem problem;
  if (!patch_file_read(path, &file, &problem)) return refuse(&problem, error);
  Patch patch = client_patch(front->client);
  patch_file_apply(&file, &patch);
  show_patch(front, &patch);
  return true;
}

static bool save_patch(void *context, const char *path, char error[PANEL_MESSAGE_SIZE]) {
  PatchFile file = {.patch = client_patch(((Front *)context)->client)};
  file.patch.value[PARAM_TRIGGER] = param_table[PARAM_TRIGGER].initial;
  file.patch.value[PARAM_ENABLED] = param_table[PARAM_ENABLED].initial;
  Problem problem;
  return patch_file_write(path, &file, &problem) || refuse(&problem, error);
}

Front *front_open(Client *client, const Options *options, Problem *problem) {
  Front *front = calloc(1, sizeof *front);
  Panel *panel = panel_create(
      (PanelHost){front, set_control, ignore_touch, send_midi, open_patch, save_patch});
  if (!front || !panel) {
    panel_destroy(panel);
    free(front);
    problem_no_memory(problem);
    return NULL;
  }
  *front = (Front){client, panel, NULL};
  show_patch(front, &options->patch);
  if (options->preset && has_patch_ending(options->preset))
    panel_name_patch(panel, options->preset);
  char title[128] = "Swipple";
  if (strcmp(client_name(client), "swipple") != 0)
    snprintf(title, sizeof title, "Swipple (%s)", client_name(client));
  front->window = x11_open(panel, (X11Options){.title = title});
  if (front->window) return front;
  front_close(front);
  problem_set(problem, "cannot open the X display; --no-window runs without one");
  return NULL;
}

void front_close(Front *front) {
  x11_close(front->window);
  panel_destroy(front->panel);
  free(front);
}

bool front_update(Front *front) {
  Snapshot snapshot;
  while (client_take_picture(front->client, &snapshot))
    panel_show_snapshot(front->panel, &snapshot);
  return x11_update(front->window);
}
