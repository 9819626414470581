#include "ui/model/naming.h"

#include <stdlib.h>

// A preset's values and its label reach the window in either order, up to this far apart.
static const double SETTLING_SECONDS = 0.5;

void naming_receive(Naming *naming, Editor *editor, Library *library, const char *text) {
  const Label label = label_from_text(text);
  const SoundName name = label.name;
  if (naming->echoing > 0 && name.text[0]) return;
  if (naming->heard) library_refresh(library);
  // The plugin also tells an unchanged label, as after the window has not watched for a while.
  if (naming->heard) editor_begin_host_load(editor, !same_label(&label, &naming->kept));
  // A preset that the host saved carries a spare too, which must not replace the user's.
  if (!naming->heard && !editor->spare.exists) editor->spare = label.spare;
  naming->loading = SETTLING_SECONDS;
  naming->heard = true;
  naming->kept = label;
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

static void send_label(Naming *naming, const Editor *editor) {
  const Label label = {editor->name, editor->spare};
  if (same_label(&label, &naming->kept)) return;
  char *text = label_to_text(&label);
  if (text) naming->keep(naming->context, text);
  free(text);
  naming->kept = label;
  naming->echoing = SETTLING_SECONDS;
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
  if (may_send && naming->keep) send_label(naming, editor);
  return changed || loaded;
}
