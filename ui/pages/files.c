#include "ui/pages/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "ui/widgets/button.h"
#include "ui/widgets/frame.h"

#define FILE_BANK "File"

enum { ROWS = 16, ROW_HEIGHT = 28, WHEEL_ROWS = 3, BUTTON_WIDTH = 80 };

static const struct {
  const char *title, *ending;
} TASKS[] = {[OPEN_PATCH] = {"Open patch file", PATCH_ENDING},
             [SAVE_PATCH] = {"Save patch file", PATCH_ENDING},
             [OPEN_SCALE] = {"Load scale", ".scl"},
             [OPEN_KEYMAP] = {"Load keyboard map", ".kbm"}};

static void report(Files *files, const char *what, const char *path, const char *why, bool error) {
  char text[MESSAGE_SIZE];
  snprintf(text, sizeof text, "%s%.800s%s%s", what, path, why[0] ? ": " : "", why);
  show_message(files->navigation->tree, text, error);
}

static bool enter_folder(Files *files, const char *path) {
  if (!folder_read(&files->folder, path)) {
    report(files, "Cannot open ", path, strerror(errno), true);
    return false;
  }
  files->scroll = 0;
  files->replacing = false;
  files->navigation->tree->layout_stale = true;
  return true;
}

Sound sound_from_file(const Patch *patch, const char *path, const char *hint) {
  const char *slash = strrchr(path, '/');
  const char *leaf = slash ? slash + 1 : path;
  Error error;
  char *name = text_from_utf8(leaf, strlen(leaf), &error); // a file's name can hold any bytes
  Sound sound = sound_named(patch, name ? name : "Unnamed", FILE_BANK, hint);
  free(name);
  if (text_ends_with(sound.name.text, PATCH_ENDING)) *strrchr(sound.name.text, '.') = '\0';
  return sound;
}

static bool open_patch(Files *files, const char *path, Error *error) {
  PatchFile file;
  if (!patch_file_read(path, files->decode, &file, error)) return false;
  const VariantId variant = files->editor->variant;
  Patch patch = files->editor->patch;
  patch_file_apply_to(&file, variant, &patch);
  for (ParamId id = 0; id < PARAM_COUNT; id++) // an effect's file has controls that we may lack
    if (!variant_has(variant, id)) patch.value[id] = value_of(files->editor, id);
  const Sound sound = sound_from_file(&patch, path, file.hint);
  editor_load(files->editor, &sound);
  for (ParamId id = 0; id < PARAM_COUNT; id++)
    if (file.named[id] && param_table[id].group == GROUP_SETUP)
      editor_load_control(files->editor, id, file.patch.value[id]);
  text_copy(error->text, sizeof error->text, file.warning);
  if (variant_is_effect(file.variant) && !variant_is_effect(variant))
    error_set(error, "%s is a patch for Swipple FX, and may be silent without an input.",
              sound.name.text);
  return true;
}

static bool save_patch(Files *files, const char *path, Error *error) {
  PatchFile file = {.patch = files->editor->patch,
                    .variant = is_effect(files->editor) ? VARIANT_FX : VARIANT_STEREO};
  file.patch.value[PARAM_TRIGGER] = param_table[PARAM_TRIGGER].initial;
  file.patch.value[PARAM_ENABLED] = param_table[PARAM_ENABLED].initial;
  const SoundName *name = &files->editor->name;
  if (strcmp(name->bank, FILE_BANK) == 0 ||
      !editor_is_edited(files->editor)) // else it may be untrue
    text_copy(file.hint, sizeof file.hint, name->hint);
  if (!patch_file_write(path, &file, error)) return false;
  const Sound sound = sound_from_file(&file.patch, path, file.hint);
  editor_name(files->editor, &sound.name);
  return true;
}

// After a success, `error` may hold a warning.
static bool do_task(Files *files, const char *path, Error *error) {
  if (files->task == OPEN_PATCH) return open_patch(files, path, error);
  if (files->task == SAVE_PATCH) return save_patch(files, path, error);
  return scale_load(files->scale, files->task == OPEN_SCALE ? TUNING_SCALE : TUNING_KEYMAP, path,
                    files->decode, error);
}

static void use_file(Files *files, const char *path) {
  const bool saving = files->task == SAVE_PATCH;
  struct stat status;
  const bool exists = stat(path, &status) == 0;
  if (exists && !S_ISREG(status.st_mode)) { // a pipe or a device could block the host for good
    report(files, "", path, "this is not an ordinary file.", true);
    return;
  }
  if (saving && exists && !files->replacing) {
    files->replacing = true;
    report(files, "", path, "this file exists. Replace it, or choose another name.", true);
    return;
  }
  Error error = {""};
  if (do_task(files, path, &error)) {
    report(files, saving ? "Saved " : "Opened ", path, "", false);
    leave_page(files->navigation);
  }
  if (error.text[0]) show_message(files->navigation->tree, error.text, true);
}

static void confirm(Files *files) {
  const bool saving = files->task == SAVE_PATCH;
  const char *ending = files->folder.ending;
  char path[PATH_MAX + sizeof PATCH_ENDING];
  if (!files->name.text[0]) {
    show_message(files->navigation->tree, "Click a file, or type a name.", true);
  } else if (!folder_resolve(&files->folder, files->name.text, path)) {
    report(files, "Cannot use ", files->name.text, strerror(ENAMETOOLONG), true);
  } else if (is_folder(path) && (!saving || path[strlen(path) - 1] == '/')) {
    if (enter_folder(files, path)) field_set(&files->name, "");
  } else {
    if (!text_ends_with(path, ending) && (saving || access(path, F_OK) != 0))
      memcpy(path + strlen(path), ending, strlen(ending) + 1);
    use_file(files, path);
  }
}

static void files_key(Files *files, uint32_t key) {
  if (key == KEY_ESCAPE) {
    leave_page(files->navigation);
  } else if (key == KEY_ENTER) {
    confirm(files);
  } else {
    field_key(&files->name, key);
    files->replacing = false;
  }
}

static void open_page(const Widget *widget, const Pointer *pointer) {
  (void)pointer;
  Files *files = widget->subject;
  Folder *folder = &files->folder;
  files->task = (FileTask)widget->index;
  folder->ending = TASKS[files->task].ending;
  if (!folder_read(folder, folder->path) && !folder_read(folder, ".")) folder_read(folder, "/");
  files->scroll = 0;
  files->replacing = false;
  const char *name = files->editor->name.text[0] ? files->editor->name.text : "My patch";
  field_set(&files->name, files->task == SAVE_PATCH ? name : "");
  for (char *slash; (slash = strchr(files->name.text, '/'));) *slash = '-'; // or it would be a path
  show_page(files->navigation, PAGE_FILES);
}

static void scroll_by(Files *files, int rows) {
  const double last = fmax((double)files->folder.count - ROWS, 0);
  files->scroll = (size_t)clamp((double)files->scroll + rows, 0, last);
  files->navigation->tree->layout_stale = true;
}

static void scroll(const Widget *widget, const Pointer *pointer) {
  Files *files = widget->subject;
  scroll_by(files, -WHEEL_ROWS * wheel_step(pointer));
}

static void draw_entry(Canvas *canvas, const Widget *widget) {
  Files *files = widget->subject;
  const FolderEntry *entry = &files->folder.entries[widget->index];
  const Rect r = widget->rect;
  const Point icon = {r.x + 17, r.y + r.h / 2};
  draw_row(canvas, r, false, is_hot(widget));
  if (entry->is_folder) {
    draw_box(canvas, (Rect){icon.x - 7, icon.y - 6, 6, 4}, 1, COLOUR_MUTED);
    draw_box(canvas, (Rect){icon.x - 7, icon.y - 4, 14, 10}, 1.5, COLOUR_MUTED);
  } else {
    draw_disc(canvas, icon, 3.5, COLOUR_AMBER);
  }
  draw_text(canvas, (Rect){r.x + 34, r.y, r.w - 44, r.h}, entry->name, FONT_BODY, ALIGN_LEFT,
            entry->is_folder ? COLOUR_LABEL : COLOUR_TEXT);
}

static void press_entry(const Widget *widget, const Pointer *pointer) {
  Files *files = widget->subject;
  (void)pointer;
  const FolderEntry *entry = &files->folder.entries[widget->index];
  char path[PATH_MAX];
  if (!folder_resolve(&files->folder, entry->name, path)) return;
  files->replacing = false;
  if (entry->is_folder)
    enter_folder(files, path);
  else if (files->task != SAVE_PATCH)
    use_file(files, path);
  else
    field_set(&files->name, entry->name);
}

static void draw_path(Canvas *canvas, const Widget *widget) {
  Files *files = widget->subject;
  // The end of a long path says more than its start.
  const char *path = files->folder.path;
  for (const char *slash; text_width(canvas, path, FONT_STRONG) > widget->rect.w && path[0] &&
                          (slash = strchr(path + 1, '/'));)
    path = slash + 1;
  draw_text(canvas, widget->rect, path, FONT_STRONG, ALIGN_LEFT, COLOUR_TEXT);
}

static void draw_name(Canvas *canvas, const Widget *widget) {
  Files *files = widget->subject;
  draw_field(canvas, widget->rect, &files->name, ALIGN_LEFT);
}

static void place_caret(const Widget *widget, const Pointer *pointer) {
  field_click(&((Files *)widget->subject)->name, widget->rect, ALIGN_LEFT, pointer->at);
}

static void type_name(const Widget *widget, uint32_t key) {
  Files *files = widget->subject;
  files_key(files, key);
}

static Digest name_digest(const Widget *widget) {
  Files *files = widget->subject;
  return digest_with(field_digest(&files->name), files->replacing);
}

// These buttons stand for keys, which their index names.
static void draw_action(Canvas *canvas, const Widget *widget) {
  Files *files = widget->subject;
  const bool confirms = widget->index == KEY_ENTER;
  draw_button(canvas, widget->rect, confirms && files->replacing ? "Replace" : widget->label,
              confirms, is_hot(widget));
}

static void press_action(const Widget *widget, const Pointer *pointer) {
  Files *files = widget->subject;
  (void)pointer;
  files_key(files, (uint32_t)widget->index);
}

static void draw_pager(Canvas *canvas, const Widget *widget) {
  draw_button(canvas, widget->rect, "", false, is_hot(widget));
  draw_chevron(canvas, rect_centre(widget->rect), widget->index < 0 ? PI : 0, COLOUR_LABEL);
}

static void press_pager(const Widget *widget, const Pointer *pointer) {
  Files *files = widget->subject;
  (void)pointer;
  scroll_by(files, widget->index * ROWS);
}

static const WidgetKind FILE_BUTTON = {.draw = draw_labelled_button, .press = open_page};
static const WidgetKind ENTRY = {.draw = draw_entry, .press = press_entry, .wheel = scroll};
static const WidgetKind PATH = {.draw = draw_path};
static const WidgetKind NAME = {
    .draw = draw_name, .digest = name_digest, .press = place_caret, .key = type_name};
static const WidgetKind ACTION = {
    .draw = draw_action, .digest = name_digest, .press = press_action};
static const WidgetKind PAGER = {.draw = draw_pager, .press = press_pager};

static Widget *add_part(Files *files, const WidgetKind *kind, Rect rect, const char *label) {
  Widget *widget = add_widget(files->navigation->tree, kind, rect, label);
  widget->subject = files;
  return widget;
}

Widget *add_file_button(Files *files, Rect rect, const char *label, FileTask task) {
  Widget *button = add_part(files, &FILE_BUTTON, rect, label);
  button->index = (int)task;
  return button;
}

void lay_out_files(const Layout *layout, Files *files) {
  const Rect area = PAGE_AREA;
  const bool saving = files->task == SAVE_PATCH;
  const double left = area.x + 12, right = area.x + area.w - 12, bottom = area.y + area.h - 42;
  add_widget(layout->tree, &CARD, area, TASKS[files->task].title);
  add_part(files, &PATH, (Rect){left, area.y + 36, area.w - 96, 28}, "");
  if (files->folder.count > ROWS) {
    add_part(files, &PAGER, (Rect){right - 62, area.y + 36, 30, 28}, "Up")->index = -1;
    add_part(files, &PAGER, (Rect){right - 30, area.y + 36, 30, 28}, "Down")->index = 1;
  }
  Rect row = rect_band(rect_inset(area, 4, 0), 76, ROW_HEIGHT);
  for (size_t i = files->scroll; i < files->folder.count && i < files->scroll + ROWS; i++) {
    add_part(files, &ENTRY, row, files->folder.entries[i].name)->index = (int)i;
    row.y += ROW_HEIGHT;
  }
  const Rect action = {right - BUTTON_WIDTH, bottom, BUTTON_WIDTH, 30};
  const Rect cancel = {action.x - BUTTON_WIDTH - 6, bottom, BUTTON_WIDTH, 30};
  add_part(files, &NAME, (Rect){left, bottom, cancel.x - left - 10, 30}, "Name")->help =
      "A file's name, or a whole path. To go to a folder, end it with a slash.";
  add_part(files, &ACTION, cancel, "Cancel")->index = KEY_ESCAPE;
  add_part(files, &ACTION, action, saving ? "Save" : "Open")->index = KEY_ENTER;
}
