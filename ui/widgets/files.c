// The Open and Save pages, for a host that has no saving of its own.
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "ui/state.h"

enum { ROWS = 16, ROW_HEIGHT = 28, WHEEL_ROWS = 3, BUTTON_WIDTH = 80 };

static void report(Panel *panel, const char *what, const char *path, const char *why, bool error) {
  char text[PANEL_MESSAGE_SIZE];
  snprintf(text, sizeof text, "%s%.800s%s%s", what, path, why[0] ? ": " : "", why);
  show_message(panel, text, error);
}

static bool enter_folder(Panel *panel, const char *path) {
  if (!folder_read(&panel->files.folder, path)) {
    report(panel, "Cannot open ", path, strerror(errno), true);
    return false;
  }
  panel->files.scroll = 0;
  panel->files.replacing = false;
  panel->layout_stale = true;
  return true;
}

static void use_file(Panel *panel, const char *path) {
  const bool saving = panel->page == PAGE_SAVE;
  if (saving && !panel->files.replacing && access(path, F_OK) == 0) {
    panel->files.replacing = true;
    report(panel, "", path, "this file exists. Replace it, or choose another name.", true);
    return;
  }
  char error[PANEL_MESSAGE_SIZE];
  if (!(saving ? panel->host.save : panel->host.open)(panel->host.context, path, error)) {
    show_message(panel, error, true);
    return;
  }
  panel_name_patch(panel, path);
  report(panel, saving ? "Saved " : "Opened ", path, "", false);
  show_page(panel, panel->last_tab);
}

static void confirm(Panel *panel) {
  Files *files = &panel->files;
  char path[PATH_MAX + sizeof PATCH_ENDING];
  if (!files->name.text[0]) {
    show_message(panel, "Click a file, or type a name.", true);
  } else if (!folder_resolve(&files->folder, files->name.text, path)) {
    report(panel, "Cannot use ", files->name.text, strerror(ENAMETOOLONG), true);
  } else if (is_folder(path) && (panel->page == PAGE_OPEN || path[strlen(path) - 1] == '/')) {
    if (enter_folder(panel, path)) field_set(&files->name, "");
  } else {
    if (!has_patch_ending(path) && (panel->page == PAGE_SAVE || access(path, F_OK) != 0))
      memcpy(path + strlen(path), PATCH_ENDING, sizeof PATCH_ENDING);
    use_file(panel, path);
  }
}

void files_key(Panel *panel, uint32_t key) {
  if (key == PANEL_KEY_ESCAPE) {
    show_page(panel, panel->last_tab);
  } else if (key == PANEL_KEY_ENTER) {
    confirm(panel);
  } else {
    field_key(&panel->files.name, key);
    panel->files.replacing = false;
    show_message(panel, "", false);
  }
}

static void draw_file_button(Canvas *canvas, const Panel *panel, const Widget *widget) {
  draw_button(canvas, widget->rect, widget->label, (int)panel->page == widget->index,
              is_hot(panel, widget));
}

static void open_page(Panel *panel, const Widget *widget, const Pointer *pointer) {
  (void)pointer;
  Files *files = &panel->files;
  Folder *folder = &files->folder;
  if (!folder_read(folder, folder->path) && !folder_read(folder, ".")) folder_read(folder, "/");
  files->scroll = 0;
  files->replacing = false;
  const char *name = panel->name.text[0] ? panel->name.text : "My patch";
  field_set(&files->name, widget->index == PAGE_SAVE ? name : "");
  show_page(panel, (int)panel->page == widget->index ? panel->last_tab : (Page)widget->index);
}

static void scroll_by(Panel *panel, int rows) {
  Files *files = &panel->files;
  const double last = fmax((double)files->folder.count - ROWS, 0);
  files->scroll = (size_t)clamp((double)files->scroll + rows, 0, last);
  panel->layout_stale = true;
}

static void scroll(Panel *panel, const Widget *widget, const Pointer *pointer) {
  (void)widget;
  scroll_by(panel, -WHEEL_ROWS * wheel_step(pointer));
}

static void draw_entry(Canvas *canvas, const Panel *panel, const Widget *widget) {
  const FolderEntry *entry = &panel->files.folder.entries[widget->index];
  const Rect r = widget->rect;
  const Point icon = {r.x + 17, r.y + r.h / 2};
  draw_row(canvas, r, false, is_hot(panel, widget));
  if (entry->is_folder) {
    draw_box(canvas, (Rect){icon.x - 7, icon.y - 6, 6, 4}, 1, COLOUR_MUTED);
    draw_box(canvas, (Rect){icon.x - 7, icon.y - 4, 14, 10}, 1.5, COLOUR_MUTED);
  } else {
    draw_disc(canvas, icon, 3.5, COLOUR_AMBER);
  }
  draw_text(canvas, (Rect){r.x + 34, r.y, r.w - 44, r.h}, entry->name, FONT_BODY, ALIGN_LEFT,
            entry->is_folder ? COLOUR_LABEL : COLOUR_TEXT);
}

static void press_entry(Panel *panel, const Widget *widget, const Pointer *pointer) {
  (void)pointer;
  Files *files = &panel->files;
  const FolderEntry *entry = &files->folder.entries[widget->index];
  char path[PATH_MAX];
  if (!folder_resolve(&files->folder, entry->name, path)) return;
  files->replacing = false;
  if (entry->is_folder)
    enter_folder(panel, path);
  else if (panel->page == PAGE_OPEN)
    use_file(panel, path);
  else
    field_set(&files->name, entry->name);
}

static void draw_path(Canvas *canvas, const Panel *panel, const Widget *widget) {
  // The end of a long path says more than its start.
  const char *path = panel->files.folder.path;
  for (const char *slash; text_width(canvas, path, FONT_STRONG) > widget->rect.w && path[0] &&
                          (slash = strchr(path + 1, '/'));)
    path = slash + 1;
  draw_text(canvas, widget->rect, path, FONT_STRONG, ALIGN_LEFT, COLOUR_TEXT);
}

static void draw_name(Canvas *canvas, const Panel *panel, const Widget *widget) {
  draw_field(canvas, widget->rect, &panel->files.name, ALIGN_LEFT);
}

static Digest name_digest(const Panel *panel, const Widget *widget) {
  (void)widget;
  return digest_with(field_digest(&panel->files.name), panel->files.replacing);
}

// These buttons stand for keys, which their index names.
static void draw_action(Canvas *canvas, const Panel *panel, const Widget *widget) {
  const bool confirms = widget->index == PANEL_KEY_ENTER;
  draw_button(canvas, widget->rect, confirms && panel->files.replacing ? "Replace" : widget->label,
              confirms, is_hot(panel, widget));
}

static void press_action(Panel *panel, const Widget *widget, const Pointer *pointer) {
  (void)pointer;
  files_key(panel, (uint32_t)widget->index);
}

static void draw_pager(Canvas *canvas, const Panel *panel, const Widget *widget) {
  draw_button(canvas, widget->rect, "", false, is_hot(panel, widget));
  draw_chevron(canvas, rect_centre(widget->rect), widget->index < 0 ? PI : 0, COLOUR_LABEL);
}

static void press_pager(Panel *panel, const Widget *widget, const Pointer *pointer) {
  (void)pointer;
  scroll_by(panel, widget->index * ROWS);
}

const WidgetKind FILE_BUTTON = {.draw = draw_file_button, .press = open_page};
static const WidgetKind ENTRY = {.draw = draw_entry, .press = press_entry, .wheel = scroll};
static const WidgetKind PATH = {.draw = draw_path};
static const WidgetKind NAME = {.draw = draw_name, .digest = name_digest};
static const WidgetKind ACTION = {
    .draw = draw_action, .digest = name_digest, .press = press_action};
static const WidgetKind PAGER = {.draw = draw_pager, .press = press_pager};

void lay_out_files(Panel *panel, Rect area) {
  const Files *files = &panel->files;
  const bool saving = panel->page == PAGE_SAVE;
  const double left = area.x + 12, right = area.x + area.w - 12, bottom = area.y + area.h - 42;
  add_widget(panel, &CARD, area, saving ? "Save patch" : "Open patch");
  add_widget(panel, &PATH, (Rect){left, area.y + 36, area.w - 96, 28}, "");
  if (files->folder.count > ROWS) {
    add_widget(panel, &PAGER, (Rect){right - 62, area.y + 36, 30, 28}, "Up")->index = -1;
    add_widget(panel, &PAGER, (Rect){right - 30, area.y + 36, 30, 28}, "Down")->index = 1;
  }
  Rect row = rect_band(rect_inset(area, 4, 0), 76, ROW_HEIGHT);
  for (size_t i = files->scroll; i < files->folder.count && i < files->scroll + ROWS; i++) {
    add_widget(panel, &ENTRY, row, files->folder.entries[i].name)->index = (int)i;
    row.y += ROW_HEIGHT;
  }
  const Rect action = {right - BUTTON_WIDTH, bottom, BUTTON_WIDTH, 30};
  const Rect cancel = {action.x - BUTTON_WIDTH - 6, bottom, BUTTON_WIDTH, 30};
  add_widget(panel, &NAME, (Rect){left, bottom, cancel.x - left - 10, 30}, "Name")->help =
      "A file's name, or a whole path. To go to a folder, end it with a slash.";
  add_widget(panel, &ACTION, cancel, "Cancel")->index = PANEL_KEY_ESCAPE;
  add_widget(panel, &ACTION, action, saving ? "Save" : "Open")->index = PANEL_KEY_ENTER;
}
