#define _GNU_SOURCE // for strcasestr
#include "ui/model/folder.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "files/text.h"

bool is_folder(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_join(const char *folder, const char *name, char path[PATH_MAX]) {
  return snprintf(path, PATH_MAX, "%s/%s", strcmp(folder, "/") == 0 ? "" : folder, name) < PATH_MAX;
}

bool folder_resolve(const Folder *folder, const char *name, char path[PATH_MAX]) {
  const char *home = getenv("HOME");
  if (home && strncmp(name, "~/", 2) == 0) return path_join(home, name + 2, path);
  return name[0] == '/' ? path_join("", name + 1, path) : path_join(folder->path, name, path);
}

static int compare_entries(const void *first, const void *second) {
  const FolderEntry *a = first, *b = second;
  return a->is_folder != b->is_folder ? b->is_folder - a->is_folder : strcasecmp(a->name, b->name);
}

// False if memory is short.
static bool add_entry(Folder *folder, const char *name, bool is_folder) {
  enum { CHUNK = 256 };
  if (folder->count % CHUNK == 0) {
    FolderEntry *entries = realloc(folder->entries, (folder->count + CHUNK) * sizeof *entries);
    if (!entries) return false;
    folder->entries = entries;
  }
  FolderEntry *entry = &folder->entries[folder->count++];
  snprintf(entry->name, sizeof entry->name, "%s", name);
  entry->is_folder = is_folder;
  return true;
}

static bool list(Folder *folder, DIR *directory) {
  const size_t first = strcmp(folder->path, "/") != 0;
  if (first && !add_entry(folder, "..", true)) return false;
  for (const struct dirent *found; (found = readdir(directory));) {
    char path[PATH_MAX];
    if (found->d_name[0] == '.' || !path_join(folder->path, found->d_name, path)) continue;
    const bool leads_on = is_folder(path);
    if (!leads_on && !text_ends_with(found->d_name, folder->ending)) continue;
    if (!add_entry(folder, found->d_name, leads_on)) return false;
  }
  if (folder->count > first)
    qsort(folder->entries + first, folder->count - first, sizeof *folder->entries, compare_entries);
  folder->shown = calloc(folder->count + 1, sizeof *folder->shown);
  return folder->shown;
}

bool folder_read(Folder *folder, const char *path) {
  Folder read = {.ending = folder->ending, .scroll = folder->scroll};
  DIR *directory = realpath(path, read.path) ? opendir(read.path) : NULL;
  if (!directory) return false;
  const bool listed = list(&read, directory);
  closedir(directory);
  if (strcmp(read.path, folder->path) != 0) read.scroll.first = 0;
  if (listed) folder_filter(&read, "");
  folder_clear(listed ? folder : &read);
  if (listed) *folder = read;
  return listed;
}

void folder_filter(Folder *folder, const char *part) {
  long shown = 0;
  for (size_t i = 0; i < folder->count; i++)
    if (strcasestr(folder->entries[i].name, part)) folder->shown[shown++] = i;
  if (part[0]) folder->scroll.first = 0;
  scroll_set_count(&folder->scroll, shown);
}

const FolderEntry *folder_row(const Folder *folder, int row) {
  const long place = folder->scroll.first + row;
  return place < folder->scroll.count ? &folder->entries[folder->shown[place]] : NULL;
}

void folder_clear(Folder *folder) {
  free(folder->entries);
  free(folder->shown);
  *folder = (Folder){0};
}
