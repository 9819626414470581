// The Open and Save pages, for a host that has no saving of its own.
#ifndef UI_PAGES_FILES_H
#define UI_PAGES_FILES_H

#include "ui/model/folder.h"
#include "ui/model/patch_name.h"
#include "ui/pages/cards.h"
#include "ui/pages/navigation.h"

typedef bool FileAction(void *context, const char *path, char error[MESSAGE_SIZE]);

typedef struct {
  Navigation *navigation;
  const Editor *editor;
  PatchName *patch_name;
  void *context;
  FileAction *open, *save;
  Folder folder;
  Field name;
  size_t scroll;
  bool replacing; // the user has been told that the file exists
} Files;

extern const WidgetKind FILE_BUTTON; // its subject is the Files, and its index the page it opens

void lay_out_files(const Layout *layout, Files *files);

#endif
