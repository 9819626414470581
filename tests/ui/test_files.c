// The Open and Save pages, in a folder of the test's own.
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/ui/common.h"

static char folder[] = "/tmp/swipple-files-XXXXXX";
static const char *const FILES[] = {"b.swipple", "A.SWIPPLE", "notes.txt", ".hidden.swipple",
                                    "sub/l\xe4tin1 \xef\xbf\xbe.swipple"};
enum { FILE_COUNT = sizeof FILES / sizeof *FILES };

static int make_folder(void **state) {
  (void)state;
  if (!mkdtemp(folder) || chdir(folder) || mkdir("sub", 0700)) return -1;
  for (int i = 0; i < FILE_COUNT; i++) {
    FILE *file = fopen(FILES[i], "w");
    if (!file || fclose(file)) return -1;
  }
  return 0;
}

static int remove_folder(void **state) {
  (void)state;
  for (int i = 0; i < FILE_COUNT; i++) remove(FILES[i]);
  return remove("sub") || remove(folder);
}

static void assert_used(const Rig *rig, const char *name) {
  assert_non_null(strstr(rig->file, "swipple-files-"));
  assert_string_equal(strchr(strstr(rig->file, "swipple-files-"), '/') + 1, name);
}

static void opening_lists_folders_and_then_patches(void **state) {
  Rig *rig = *state;
  static const char *const LISTED[] = {"..", "sub", "A.SWIPPLE", "b.swipple"};
  rig_show(rig, PAGE_OPEN);
  assert_int_equal(rig->panel->files.folder.count, 4);
  for (int i = 0; i < 4; i++)
    assert_string_equal(rig->panel->files.folder.entries[i].name, LISTED[i]);
  click_on(rig, NULL, "b.swipple");
  assert_used(rig, "b.swipple");
  assert_string_equal(rig->panel->name.text, "b");
  assert_int_equal(rig->panel->navigation.page, PAGE_SOUND);
}

static void a_name_that_is_not_utf8_is_drawn_and_opened(void **state) {
  Rig *rig = *state;
  rig_show(rig, PAGE_OPEN);
  click_on(rig, NULL, "sub");
  Canvas canvas = canvas_begin(panel_image(rig->panel), 1);
  assert_true(
      draw_text(&canvas, (Rect){0, 0, 400, 20}, FILES[4], FONT_BODY, ALIGN_LEFT, COLOUR_TEXT) > 80);
  assert_int_equal(cairo_status(canvas.cairo), CAIRO_STATUS_SUCCESS);
  canvas_end(&canvas);
  click_on(rig, NULL, FILES[4] + 4);
  assert_used(rig, FILES[4]);
}

static void saving_adds_the_ending_and_asks_before_replacing(void **state) {
  Rig *rig = *state;
  rig_show(rig, PAGE_SAVE);
  rig_type(rig, "sub/Gr\xf6\xdf\xe9\be 1.5\r"); // keys are Unicode characters
  assert_used(rig, "sub/Größe 1.5.swipple");

  rig->file[0] = '\0';
  rig_show(rig, PAGE_SAVE);
  rig_type(rig, "b\r");
  assert_string_equal(rig->file, "");
  assert_non_null(strstr(rig->panel->tree.message.text, "exists"));
  click_on(rig, NULL, "Save");
  assert_used(rig, "b.swipple");
}

static void a_failure_is_shown_and_keeps_the_page(void **state) {
  Rig *rig = *state;
  rig->refuse_files = true;
  rig_show(rig, PAGE_SAVE);
  click_on(rig, NULL, "Save"); // the mouse alone is enough
  assert_used(rig, "Init.swipple");
  assert_string_equal(rig->panel->tree.message.text, "Refused");
  assert_int_equal(rig->panel->navigation.page, PAGE_SAVE);
  click_on(rig, NULL, "Cancel");
  assert_false(panel_wants_keys(rig->panel));
}

int main(void) {
  const struct CMUnitTest tests[] = {WITH_RIG(opening_lists_folders_and_then_patches),
                                     WITH_RIG(a_name_that_is_not_utf8_is_drawn_and_opened),
                                     WITH_RIG(saving_adds_the_ending_and_asks_before_replacing),
                                     WITH_RIG(a_failure_is_shown_and_keeps_the_page)};
  return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
