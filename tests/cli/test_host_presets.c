// Presets that hosts saved: LV2 bundles, and Carla's XML.
#include <stdio.h>

#include "tests/cli/program.h"

static void save_bundle(const char *folder, const char *plugin, const char *label, double chaos) {
  static const char PREFIXES[] = "@prefix lv2: <http://lv2plug.in/ns/lv2core#> .\n"
                                 "@prefix pset: <http://lv2plug.in/ns/ext/presets#> .\n"
                                 "@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n";
  char text[1024];
  snprintf(text, sizeof text,
           "%s<p.ttl> a pset:Preset ; lv2:appliesTo <%s> ; rdfs:seeAlso <p.ttl> .", PREFIXES,
           plugin);
  write_text("manifest.ttl", text);
  snprintf(text, sizeof text,
           "%s<> a pset:Preset ; lv2:appliesTo <%s> ; rdfs:label \"%s\" ; lv2:port "
           "[ lv2:symbol \"chaos\" ; pset:value %g ], [ lv2:symbol \"gain\" ; pset:value 99.0 ],"
           "[ lv2:symbol \"seed\" ; pset:value 7 ], [ lv2:symbol \"enabled\" ; pset:value 0.0 ],"
           "[ lv2:symbol \"from_the_future\" ; pset:value 1.0 ] .",
           PREFIXES, plugin, label, chaos);
  write_text("p.ttl", text);
  shell(0, "mkdir '%1$s' && mv manifest.ttl p.ttl '%1$s'", folder);
}

static void an_lv2_preset_is_found_by_name_or_path(void **state) {
  (void)state;
  save_bundle("my pad.lv2", "urn:swipple:cv", "My Pad", 0.75);
  shell(0, "mkdir 'my pad'");
  static const char *const WAYS[] = {"my pad", "my pad.lv2", "./my pad.lv2/", "my pad.lv2/p.ttl",
                                     "my pad.lv2/manifest.ttl"};
  EACH(way, WAYS)
  assert_string_equal(shell(0, "swipple presets '%s' 2>log", *way),
                      "name = My Pad\nmode = Drone\nchaos = 0.75\nseed = 7\ngain = 12\n");
  expect_text(shell(0, "swipple presets"), "My Pad");
  expect_text(shell(0, "swipple render --preset 'MY PAD' -o a.wav"), "4.00 s");
}

static void a_doubtful_lv2_preset_is_refused(void **state) {
  (void)state;
  save_bundle("a.lv2", "urn:swipple:stereo", "Twice", 0.1);
  save_bundle("b.lv2", "urn:swipple:stereo", "Twice", 0.2);
  save_bundle("c.lv2", "urn:other", "Other", 0.3);
  expect_text(shell(1, "swipple presets twice"), "several presets are called 'twice'");
  expect_text(shell(0, "swipple presets \"$(swipple presets 2>log | grep -o 'file:.*/b.lv2.*')\""),
              "chaos = 0.2");
  expect_text(shell(1, "swipple presets c.lv2/p.ttl"), "urn:other, not for Swipple");
  expect_text(shell(1, "swipple presets c.lv2"), "no preset for Swipple");
  expect_text(shell(1, "echo words >d.ttl; swipple presets d.ttl"), "not an LV2 preset");
  expect_text(shell(1, "swipple presets ./"), "no manifest.ttl");
}

// As Carla 2.5 and 2.6 write it, with fewer parameters.
#define CARLA_PLUGIN(uri, chaos)                                                                   \
  "  <Info>\n   <Type>LV2</Type>\n   <Name>My &lt;synth&gt;</Name>\n   <URI>" uri "</URI>\n"       \
  "  </Info>\n\n  <Data>\n   <Active>Yes</Active>\n\n   <Parameter>\n    <Index>2</Index>\n"       \
  "    <Name>Chaos</Name>\n    <Symbol>chaos</Symbol>\n    <Value>" chaos "</Value>\n"             \
  "   </Parameter>\n\n   <CustomData>\n    <Key>CarlaSkinIsCompacted</Key>\n"                      \
  "    <Value>false</Value>\n   </CustomData>\n  </Data>\n"
#define XML "<?xml version='1.0' encoding='UTF-8'?>\n"
#define OURS CARLA_PLUGIN("urn:swipple:stereo", "0.870000004768372")
#define FOREIGN CARLA_PLUGIN("urn:other", "0.1")

static void carla_s_files_are_read(void **state) {
  (void)state;
  write_text("a.carxs", XML "<CARLA-PRESET VERSION='2.0'>\n" OURS "</CARLA-PRESET>\n");
  write_text("a.carxp", XML "<Plugin>" OURS "</Plugin><Plugin>" FOREIGN "</Plugin>");
  assert_string_equal(shell(0, "swipple presets a.carxs"), "chaos = 0.87\n");
  assert_string_equal(shell(0, "swipple presets a.carxp"), "chaos = 0.87\n");
  write_text("a.carxs", XML "<!DOCTYPE CARLA-PRESET>\n<CARLA-PRESET><!-- " OURS " -->" CARLA_PLUGIN(
                            "urn&#58;swipple:stereo", "<![CDATA[0.5]]>") "</CARLA-PRESET>");
  assert_string_equal(shell(0, "swipple presets a.carxs"), "chaos = 0.5\n");
  write_text("d.carxs", XML "<Info>\n</Data>");
  expect_text(shell(1, "swipple presets d.carxs"), "line 3: mismatched tag");
  write_text("b.carxp", XML OURS OURS);
  expect_text(shell(1, "swipple presets b.carxp"), "2 Swipples");
  write_text("b.carxs", XML FOREIGN);
  expect_text(shell(1, "swipple presets b.carxs"), "no Swipple");
  expect_text(shell(1, "head -n 12 a.carxp >c.carxs; swipple presets c.carxs"), "cut short");
}

int main(void) {
  const struct CMUnitTest tests[] = {IN_SCRATCH(an_lv2_preset_is_found_by_name_or_path),
                                     IN_SCRATCH(a_doubtful_lv2_preset_is_refused),
                                     IN_SCRATCH(carla_s_files_are_read)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
