#!/bin/sh
# In Ardour's editor, turning Damping in Swipple's window records Touch automation.
. tests/ui/servers.sh
need openbox openbox
start_x 1600x1000
. tests/hosts/ardour/common.sh
export NO_AT_BRIDGE=1 DBUS_SESSION_BUS_ADDRESS=disabled:
project=$scratch/touch/touch.ardour

ardour_script tests/hosts/ardour/touch.lua
cp tests/hosts/ardour/config "$ardour_config/config"
start openbox openbox --sm-disable --startup "touch $scratch/managed"
await openbox test -e "$scratch/managed"
start ardour "$(command -v "ardour$ardour_major" || echo ardour)" --no-announcements --no-splash \
  "$project"
await "the window" xdotool search --onlyvisible --classname '^swipple$'
window=$(xdotool search --onlyvisible --classname '^swipple$')

lane() { sed -n '/<events>/,/<\/events>/p' "$project" | sed 's/<[^>]*>//g' | awk 'NF { print $2 }'; }

# The lane rises through many values, and returns to its old one when the knob is let go.
has_gesture() {
  lane | awk '{ last = $1; if ($1 > top) top = $1; between += $1 > 0.26 && $1 < 0.5 }
              END { exit !(top > 0.55 && between > 0 && last == 0.25) }'
}

# Ardour drops keys while it is still busy loading, so a gesture may take more than one try.
perform() {
  has_gesture && return
  point_at "$window" damping
  xdotool key space sleep 0.5 mousedown 1
  for _ in 1 2 3 4 5 6 7 8; do xdotool mousemove_relative -- 0 -10 sleep 0.1; done
  xdotool mouseup 1 sleep 0.5 key space sleep 0.5 key ctrl+s sleep 0.5
  has_gesture
}
await "the recorded gesture" perform
lane | xargs
