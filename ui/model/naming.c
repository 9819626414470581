#include "ui/model/naming.h"

#include <stdlib.h>

// A preset's values and its label reach the window in either order, up to this far apart.
static const double SETTLING_SECONDS = 0.5;

void naming_receive(Naming *naming, Editor *editor, Library *library, const char *label) {
  const SoundName name = name_from_label(label);
  if (naming->echoing > 0 && name.text[0]) return;
  if (naming->heard) library_refresh(library);
  naming->heard = true;
  naming->kept = name;
  naming->unsettled = name.text[0] ? 0 : SETTLING_SECONDS;
  editor_name(editor, &name);
}

static void recognise(Editor *editor, const Library *library, bool forget) {
  if (editor->name.text[0] && !editor_is_edited(editor)) return;
  const Entry *entry = library_recognise(library, &editor->patch);
  if (entry || forget) editor_name(editor, entry ? &entry->name : &(SoundName){0});
}

bool naming_tick(Naming *naming, Editor *editor, const Library *library, double elapsed) {
  const bool changed =
      naming->editor_revision != editor->revision || naming->library_revision != library->revision;
  const bool settles = naming->unsettled > 0 && naming->unsettled <= elapsed;
  if (changed) recognise(editor, library, naming->unsettled > 0);
  naming->unsettled -= elapsed;
  naming->echoing -= elapsed;
  naming->editor_revision = editor->revision;
  naming->library_revision = library->revision;
  const bool may_send = (changed || settles) && naming->heard && naming->unsettled <= 0;
  if (may_send && naming->keep && !same_name(&editor->name, &naming->kept)) {
    char *label = name_to_label(&editor->name);
    if (label) naming->keep(naming->context, label);
    naming->kept = editor->name;
    naming->echoing = SETTLING_SECONDS;
    free(label);
  }
  return changed;
}
