// Hands the pointer and the keys to the widget that they are meant for.
#include "ui/state.h"

static const double DOUBLE_CLICK_SECONDS = 0.4;
static const double SLIP = 3; // how far the pointer may move within a click

bool is_hot(const Panel *panel, const Widget *widget) {
  return widget == (panel->input.held ? panel->input.held : panel->input.hovered);
}

// While a popup is open, nothing under it answers.
static const Widget *widget_at(const Panel *panel, const Pointer *pointer) {
  if (pointer->action == POINTER_LEAVE) return NULL;
  for (size_t i = panel->widget_count; i-- > panel->popup;)
    if (rect_holds(panel->widgets[i].rect, pointer->at)) return &panel->widgets[i];
  return NULL;
}

void begin_popup(Panel *panel) {
  close_popup(panel);
  panel->popup = panel->widget_count;
  panel->all_damaged = true;
}

void close_popup(Panel *panel) {
  if (!panel->popup) return;
  panel->widget_count = panel->popup;
  panel->popup = 0;
  panel->input.hovered = NULL;
  panel->input.moved = true; // the next click is no double click on what lay beneath
  panel->all_damaged = true;
}

// Waits for the end of a drag, whose widget must stay where it is.
void settle_layout(Panel *panel) {
  if (!panel->layout_stale || panel->input.held) return;
  lay_out(panel);
  panel->input.hovered = widget_at(panel, &panel->input.last);
}

static void send(WidgetInput *handler, Panel *panel, const Widget *widget, const Pointer *pointer) {
  if (handler) handler(panel, widget, pointer);
}

static void press(Panel *panel, const Widget *widget, const Pointer *pointer) {
  Input *input = &panel->input;
  const bool again = !input->moved && distance(pointer->at, input->last_press.at) <= SLIP &&
                     fabs(pointer->time - input->last_press.time) < DOUBLE_CLICK_SECONDS;
  input->last_press = *pointer;
  input->moved = false;
  if (!panel->popup) panel->message[0] = '\0';
  if (again && widget->kind->double_press) {
    input->moved = true; // a third click starts afresh
    widget->kind->double_press(panel, widget, pointer);
    return;
  }
  if (widget->kind->release) input->held = widget;
  send(widget->kind->press, panel, widget, pointer);
}

static void continue_gesture(Panel *panel, const Widget *held, const Pointer *pointer) {
  Input *input = &panel->input;
  if (pointer->action == POINTER_MOVE) {
    input->moved |= distance(pointer->at, input->last_press.at) > SLIP;
    send(held->kind->drag, panel, held, pointer);
  } else if (pointer->action == POINTER_RELEASE) {
    input->held = NULL;
    held->kind->release(panel, held, pointer);
  }
}

static void begin_gesture(Panel *panel, const Pointer *pointer) {
  const Widget *widget = widget_at(panel, pointer);
  if (!widget) {
    if (pointer->action == POINTER_PRESS || pointer->action == POINTER_RIGHT_PRESS)
      close_popup(panel);
    return;
  }
  switch (pointer->action) {
  case POINTER_PRESS: press(panel, widget, pointer); break;
  case POINTER_RIGHT_PRESS: send(widget->kind->right_press, panel, widget, pointer); break;
  case POINTER_WHEEL_UP:
  case POINTER_WHEEL_DOWN: send(widget->kind->wheel, panel, widget, pointer); break;
  default: break;
  }
}

void panel_pointer(Panel *panel, Pointer pointer) {
  Input *input = &panel->input;
  settle_layout(panel);
  if (input->held)
    continue_gesture(panel, input->held, &pointer);
  else
    begin_gesture(panel, &pointer);
  if (!input->held || pointer.action != POINTER_LEAVE) input->last = pointer;
  input->hovered = widget_at(panel, &pointer);
  panel->changed = true;
}

bool panel_wants_keys(const Panel *panel) {
  return panel->popup || panel->page == PAGE_OPEN || panel->page == PAGE_SAVE;
}

void panel_key(Panel *panel, uint32_t key) {
  if (panel->input.held) return; // a key could change the page under a drag
  if (panel->popup)
    popup_key(panel, key);
  else if (panel_wants_keys(panel))
    files_key(panel, key);
  panel->changed = true;
}
