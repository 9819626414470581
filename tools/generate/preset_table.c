// The factory presets as C, for the window and the programs.
#include "tools/generate/output.h"
#include "tools/generate/writers.h"

void write_preset_table(const char *root, const Factory *factory) {
  FILE *file = open_generated("%s/factory/presets.c", root);
  fputs("// " GENERATED_NOTICE "\n#include \"core/params/presets.h\"\n\n"
        "const Preset factory_presets[] = {\n",
        file);
  for (size_t i = 0; i < factory->count; i++) {
    const FactoryPreset *preset = &factory->preset[i];
    fputs("  {", file);
    put_quoted(file, preset->file.name);
    fprintf(file, ", \"%s\", ", preset->bank->name);
    put_quoted(file, preset->file.hint);
    fputs(",\n   {{", file);
    for (ParamId id = 0; id < PARAM_COUNT; id++)
      fprintf(file, "%sf,", decimal(preset->file.patch.value[id]).text);
    fputs("}}},\n", file);
  }
  fprintf(file, "};\n\nconst size_t factory_preset_count = %zu;\n", factory->count);
  close_generated(file);
}
