#!/bin/sh
# In jalv, Swipple CV plays a MIDI note in tune and puts out CV.
. tests/ui/servers.sh
need jalv jalv
start_jack
start jalv env LV2_PATH="${bundle%/*}" jalv -i -n hosted -c mode=0 urn:swipple:cv
await jalv has_port hosted:cv_trigger
"$BUILD/tests/jack/probe" hosted 'note_*'
