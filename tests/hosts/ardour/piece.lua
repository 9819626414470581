-- A session with a chaotic drone on the left, its damping automated, and three notes on the right.
local session = dofile("tests/hosts/ardour/session.lua")
local SECONDS = 4

session.in_new_session("piece", function()
  local drone = session.add_swipple(session.add_track("Drone"), 0,
    { mode = 2, frequency = 220, chaos = 0.85, pan = -1 })
  session.automate(drone, "damping", { { 0, 0 }, { 1, 0 }, { 2, 1 }, { 3, 1 }, { 3.1, 0.5 } },
    ARDOUR.AutoState.Play)

  local keys = session.add_track("Keys")
  session.add_notes(keys, SECONDS, { { 60, 1 }, { 64, 3 }, { 67, 5 } })
  session.add_swipple(keys, 0, { pan = 1, scatter = 0.1, twin = 0.5, twin_detune = 0 })

  session.export("first", SECONDS)
  session.export("again", SECONDS)
  session.save()
end)
print("finished")
