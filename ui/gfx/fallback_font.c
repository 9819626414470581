#include "ui/gfx/fallback_font.h"

#include <fontconfig/fontconfig.h>
#include <pthread.h>

static FcFontSet *fonts; // each adds some characters to those before it

static void sort_fonts(void) {
  FcPattern *wanted = FcNameParse((const FcChar8 *)"sans-serif");
  if (!wanted) return;
  FcResult result;
  FcConfigSubstitute(NULL, wanted, FcMatchPattern);
  FcDefaultSubstitute(wanted);
  fonts = FcFontSort(NULL, wanted, FcTrue, NULL, &result);
  FcPatternDestroy(wanted);
}

const char *fallback_family(uint32_t code) {
  static pthread_once_t sorted = PTHREAD_ONCE_INIT;
  pthread_once(&sorted, sort_fonts);
  for (int i = 0; fonts && i < fonts->nfont; i++) {
    FcCharSet *characters;
    FcChar8 *family;
    if (FcPatternGetCharSet(fonts->fonts[i], FC_CHARSET, 0, &characters) == FcResultMatch &&
        FcCharSetHasChar(characters, code) &&
        FcPatternGetString(fonts->fonts[i], FC_FAMILY, 0, &family) == FcResultMatch)
      return (const char *)family;
  }
  return NULL;
}
