#include "ui/model/naming.h"

#include <stdlib.h>

// A preset's values and its label reach the window in either order, up to this far apart.
static const double SETTLING_SECONDS = 0.5;

void naming_receive(Naming *naming, Editor *editor, Library *library, const char *label) {
  const SoundName name = name_from_label(label);
  if (naming->echoing > 0 && name.text[0]) return;
  if (naming->heard) library_refresh(library);
  if (naming->heard && (naming->echoing <= 0 || naming->kept.text[0]))
    editor_begin_host_load(editor);
  naming->loading = SETTLING_SECONDS;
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

// True when a load ends, which may have made a step.
static bool follow_host(Naming *naming, Editor *editor, double elapsed) {
  const bool loaded = naming->loading > 0 && naming->loading <= elapsed;
  naming->loading -= elapsed;
  naming->still = naming->editor_revision == editor->revision ? naming->still + elapsed : 0;
  if (loaded) editor_end_host_load(editor);
  if (naming->still > 2 * SETTLING_SECONDS) editor_rest(editor);
  return loaded;
}

bool naming_tick(Naming *naming, Editor *editor, const Library *library, double elapsed) {
  const bool changed =
      naming->editor_revision != editor->revision || naming->library_revision != library->revision;
  const bool settles = naming->unsettled > 0 && naming->unsettled <= elapsed;
  if (changed) recognise(editor, library, naming->unsettled > 0);
  const bool loaded = follow_host(naming, editor, elapsed);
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
  return changed || loaded;
}
