// The panel's insides, shared by the files of ui/ and by its tests.
#ifndef UI_STATE_H
#define UI_STATE_H

#include "ui/afterglow.h"
#include "ui/analysis.h"
#include "ui/folder.h"
#include "ui/replay.h"
#include "ui/widget.h"

typedef enum {
  PAGE_SOUND,
  PAGE_PHYSICS,
  PAGE_MODULATION,
  PAGE_PLAY,
  PAGE_PRESETS,
  PAGE_OPEN,
  PAGE_SAVE,
  PAGE_COUNT
} Page;

enum { MOST_WIDGETS = 192, FIELD_SIZE = 256, THROW_SAMPLES = 128, SWAY_POINTS = 120, NO_NOTE = -1 };

// A line of typed text.
typedef struct {
  char text[FIELD_SIZE];
  bool selected; // the next key replaces it all
} Field;

typedef struct {
  const Widget *hovered, *held;
  Pointer last, last_press;
  double travel; // of the held knob, before rounding to a value
  bool moved;    // since the press
} Input;

// A bob in the hand.
typedef struct {
  int bob; // 1 or 2, or 0
  Point offset;
  size_t samples;
  struct {
    double time;
    Pose pose;
  } history[THROW_SAMPLES];
} Grip;

typedef struct {
  int note, sounding; // the note that Audition plays, and the one that is on or NO_NOTE
  bool latched;
  double note_ends, trigger_ends; // 0 when none is due
} Audition;

// What the present values are called.
typedef struct {
  char text[FIELD_SIZE];
  int preset; // an index into factory_presets, or -1
  Patch named;
  bool edited, stale;
} PatchName;

typedef struct {
  Folder folder;
  Field name;
  size_t scroll;
  bool replacing; // the user has been told that the file exists
} Files;

// The engine's last picture, and what is made of it.
typedef struct {
  Snapshot frame;
  bool fresh; // no tick has seen it yet
  double arrived, analysed;
  unsigned version; // counts changes of the stage
  Replay replay;
  Afterglow afterglow;
  Analysis analysis;
  Point sway[SWAY_POINTS]; // oldest first
  size_t sway_count;
} View;

struct Panel {
  PanelHost host;
  Patch patch;
  bool touched[PARAM_COUNT];
  double now;

  Page page, last_tab;
  Widget widgets[MOST_WIDGETS];
  size_t widget_count;
  size_t popup; // the first widget of the open menu or field, or 0
  bool layout_stale;
  size_t bank; // the first preset of the bank on show

  Input input;
  Grip grip;
  Field typed;
  Audition audition;
  PatchName name;
  Files files;
  View view;
  char message[PANEL_MESSAGE_SIZE]; // stands in for the help for a while
  bool message_is_error;
  double message_ends;

  cairo_surface_t *image, *backdrop;
  double scale;
  bool backdrop_stale, all_damaged;
  bool changed; // some digest may differ
};

static inline float value_of(const Panel *panel, ParamId id) { return panel->patch.value[id]; }
static inline int choice_of(const Panel *panel, ParamId id) { return (int)panel->patch.value[id]; }
static inline bool is_sounding(const Panel *panel) { return panel->view.frame.pendulums > 0; }

// ui/panel.c
void show_page(Panel *panel, Page page);
void show_message(Panel *panel, const char *text, bool is_error);
void touch_control(Panel *panel, ParamId id, bool held);
// Makes a gesture of its own unless the control is being touched.
void write_control(Panel *panel, ParamId id, float value);

// ui/layout.c
void lay_out(Panel *panel);
void lay_out_presets(Panel *panel, Rect area); // ui/widgets/presets.c
void lay_out_files(Panel *panel, Rect area);   // ui/widgets/files.c

// ui/input.c
void begin_popup(Panel *panel);
void close_popup(Panel *panel);
void settle_layout(Panel *panel);

// ui/widgets/field.c
void open_value_field(Panel *panel, ParamId id, Rect rect);
void popup_key(Panel *panel, uint32_t key);
void field_set(Field *field, const char *text);
void field_key(Field *field, uint32_t key);
void draw_field(Canvas *canvas, Rect rect, const Field *field, Align align);
Digest field_digest(const Field *field);

// ui/widgets/files.c
void files_key(Panel *panel, uint32_t key);

// ui/widgets/presets.c
void recognise_patch(Panel *panel);
void browse_presets(Panel *panel);

// ui/audition.c
enum { AUDITION_VELOCITY = 100 };
void play_note(Panel *panel, int note, int velocity);
void stop_note(Panel *panel);
void pulse_trigger(Panel *panel);
void audition_release_pose(Panel *panel);
void audition_tick(Panel *panel, double now);
void note_name(int note, char text[LABEL_SIZE]);

// ui/view.c
void view_tick(Panel *panel, double elapsed);

#endif
