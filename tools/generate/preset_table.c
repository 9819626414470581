// The factory presets as C, for the window and the programs.
#include <string.h>

#include "tools/generate/output.h"
#include "tools/generate/writers.h"

enum { COLUMNS = 100 };

static void put_values(FILE *file, const Patch *patch) {
  int column = fprintf(file, "   {{");
  for (ParamId id = 0; id < PARAM_COUNT; id++) {
    Decimal number = decimal(patch->value[id]);
    char *point = strchr(number.text, '.');
    const bool is_whole = point && strcmp(point, ".0") == 0;
    if (is_whole) *point = '\0';
    if (column + (int)(strlen(number.text) + sizeof "f}}},") > COLUMNS)
      column = fprintf(file, "\n     ") - 1;
    column += fprintf(file, "%s%s%s", number.text, is_whole ? "" : "f",
                      id + 1 < PARAM_COUNT ? "," : "}}},\n");
  }
}

void write_preset_table(const char *root, const Factory *factory) {
  FILE *file = open_generated("%s/core/params/presets.c", root);
  fprintf(file,
          "// " GENERATED_NOTICE "\n"
          "#include \"core/params/presets.h\"\n\n"
          "_Static_assert(PARAM_COUNT == %d, \"the controls have changed: run `make generate`\");\n"
          "\n// clang-format off\n"
          "const Preset factory_presets[] = {\n",
          PARAM_COUNT);
  for (size_t i = 0; i < factory->count; i++) {
    const FactoryPreset *preset = &factory->preset[i];
    fputs("  {", file);
    put_quoted(file, preset->file.name);
    fprintf(file, ", \"%s\", ", preset->bank->name);
    put_quoted(file, preset->file.hint);
    fputs(",\n", file);
    put_values(file, &preset->file.patch);
  }
  fputs("};\n// clang-format on\n\n"
        "const size_t factory_preset_count = sizeof factory_presets / sizeof *factory_presets;\n",
        file);
  close_generated(file);
}
