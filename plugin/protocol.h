// What the plugins and their window agree on.
#ifndef PLUGIN_PROTOCOL_H
#define PLUGIN_PROTOCOL_H

#define SWIPPLE_UI_URI "urn:swipple:window"

// To the plugin, on events_in: an atom:Object of this type, with no properties. Snapshots flow for
// WATCH_LEASE_SECONDS after each one, so an open window repeats it and a crashed one stops them.
#define SWIPPLE_WATCH_URI "urn:swipple:message:watch"
enum { WATCH_LEASE_SECONDS = 3 };

// To the plugin, likewise: the window has closed.
#define SWIPPLE_UNWATCH_URI "urn:swipple:message:unwatch"

// To the window, on events_out: an atom:Object of this type whose one property, with the key
// SWIPPLE_FRAME_URI, is an atom:Chunk that holds a Snapshot.
#define SWIPPLE_SNAPSHOT_URI "urn:swipple:message:display"
#define SWIPPLE_FRAME_URI "urn:swipple:message:frame"

#endif
