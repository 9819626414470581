// In D minor, in 24 bars. Rising Damping tames noise into a chord, and Sway plays a tune on it. The
// drums enter as the ring of the pendulums that they shake, and then come forward. At the climax
// the Damping falls and everything frays, until a last D major is tamed in turn.
#include "tools/demo/score.h"

// The beats on which the sections begin.
enum { TUNE = 16, RINGING = 24, GROOVE = 40, SONG = 56, STORM = 72, CALM = 80, END = 92 };

// clang-format off
#define BAR(chord) chord " - - - "
#define THRICE(words) words words words

// Each plays B flat and C; three times D minor, B flat, F and C; and G minor and A.
#define PAD_TURN BAR("46+53+62+65") BAR("48+55+64+67")
#define PAD_VERSE BAR("50+57+65+69") BAR("46+58+65+70") BAR("53+57+65+72") BAR("48+55+64+67")
#define PAD_STORM BAR("43+58+62+70") BAR("45+57+64+73")
#define TUNE_TURN BAR("62+65+69+70") BAR("60+62+64+67")
#define TUNE_VERSE BAR("62+64+65+69") BAR("62+65+69+70") BAR("60+65+67+69") BAR("60+62+64+67")
#define TUNE_STORM BAR("62+67+69+70") BAR("61+64+67+69")
#define RING_VERSE BAR("50+57+62+65") BAR("53+58+62+65") BAR("53+57+60+65") BAR("52+55+60+67")
#define RING_STORM BAR("55+58+62+67") BAR("52+57+61+64")

// In eighths, on a root, its octave, and a step to the next root.
#define RIFF(root, octave, step) root "! - . " root " " root "! . " octave " " step " "
#define BASS_VERSE RIFF("38", "50", "36") RIFF("34", "46", "38") RIFF("41", "53", "38") RIFF("36", "48", "33")

const ScorePart score[] = {
    {"Gradual Calm", 0, 0, 0, END, 1,
     "50+57+62+65 - - - - - - - - - - - - - - - " PAD_TURN THRICE(PAD_VERSE) PAD_STORM
     "50+57+62+66+69 - - - - - - - - - - -", {
        {"damping", {{2, 0}, {12, 0.35f}, {TUNE, 0.75f}, {STORM - 2, 0.75f}, {CALM - 1, 0}, {CALM + 1, 0},
                     {END - 5, 0.35f}, {END - 1, 0.9f}}},
        {"gain", {{0, -30}, {1.5f, -5}, {TUNE - 1, -5}, {TUNE + 1, -9}, {RINGING, -11}, {STORM, -10}, {CALM, -4},
                  {END - 6, -8}}},
        {"macro2", {{TUNE, 0}, {RINGING, 0.7f}}},
        {"macro4", {{0, 0.45f}}},
        {"release", {{CALM, 0.8f}, {END, 3}}}}},
    {"Sway Melody", 7, 0, TUNE, END - 4, 1,
     TUNE_TURN THRICE(TUNE_VERSE) TUNE_STORM ". . . . 62+64+66+69 - - -", {
        {"gain", {{TUNE, 2}, {SONG - 1, 2}, {SONG, -3}, {CALM, -3}, {CALM + 4, 0}}},
        {"damping", {{STORM, 0.68f}, {CALM, 0.2f}, {CALM + 4, 0.8f}}}}},
    {"Dub Weight", -3, 0, RINGING, GROOVE, 1, "38 - - - 34 - - - 41 - - - 36 - - 33", {{0}}},
    {"Tamed Beast", -1, 0, GROOVE, CALM, 2,
     BASS_VERSE BASS_VERSE "31! . 31 31 43! . 31 31 33! . 33 33 45! 33 45! .", {
        {"damping", {{GROOVE, 0.9f}, {SONG, 0.55f}, {STORM, 0.55f}, {CALM, 0.1f}}},
        {"sub", {{0, 0}}},
        {"cutoff", {{GROOVE, 300}, {STORM, 600}, {CALM, 1200}}}}},
    {"Tightrope", 0, -0.1f, SONG - 1, CALM, 2,
     "69 72 74! - - - - 72 74 76 77! - - 74 - - 70 - 72! - - - - 69 72 77 76! - - 72 - - 67 69 "
     "70! - - 74 - - 79! - 81! - - - - - - -", {
        {"pressure", {{STORM + 4, 0}, {CALM, 1}}},
        {"macro4", {{0, 0.3f}}}}},
    {"Wash Cymbal", -1, 0.2f, GROOVE, CALM, 1, "57! - - - - - - - - - - - - - - -", {{0}}},
    {"Cinema Impact", 4, 0, CALM, CALM + 1, 1, "57!", {{0}}},
};

const ScorePart drums[] = {
    {"Swing Kick", 3, 0, RINGING, CALM, 4,
     "57! . . . . . 57 . 57! . . . . . . . 57! . . . . . 57 . 57! . . 57 . . . .", {{0}}},
    {"Rim Tick", -6, -0.3f, RINGING, GROOVE, 4, ". . . 57 . . 57! . . . 57 . 57! . . 57", {{0}}},
    {"Chaos Snare", 0, 0, GROOVE - 1, CALM, 4,
     "57 57 57! 57! "
     THRICE(". . . . 57! - - - . . . . 57! - - - ") ". . . . 57! - - - . . 57 . 57! - 57 57 "
     THRICE(". . . . 57! - - - . . . . 57! - - - ") ". . . . 57! - - - . . . . 57! - - 57 "
     ". . . . 57! - - - . . 57 . 57! - 57 - 57! - 57 - 57! - 57 57 57! 57 57 57 57! 57! 57! .", {{0}}},
    {"Tumble Hat", -8, 0.35f, RINGING + 8, CALM, 4, "57 . 57! . 57 . 57! 57 57 . 57! . 57 . 57! -", {{0}}},
};

const ScorePart drum_effect =
    {"Chord Strike", 0, 0, RINGING, CALM, 1, THRICE(RING_VERSE) RING_STORM, {
        {"mix", {{RINGING + 6, 1}, {GROOVE, 0.4f}, {STORM, 0.4f}, {CALM, 0.65f}}},
        {"gain", {{RINGING, -9}, {RINGING + 2, -3}, {GROOVE, 2}}},
        {"shake", {{STORM, -18}, {CALM, 20}}}}};
// clang-format on

const int score_parts = sizeof score / sizeof *score, drum_parts = sizeof drums / sizeof *drums;
