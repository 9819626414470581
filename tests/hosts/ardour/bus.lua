-- On a bus no MIDI reaches Swipple, and the transport comes through transport_in alone. The left side
-- is a chaotic drone, and the right one a tone that a synced LFO opens once a bar of 3/4 at 90.
local session = dofile("tests/hosts/ardour/session.lua")

-- The drone is one short blip at each restart, so the meter rises only then.
local function check_that_a_locate_restarts_nothing()
  local bus = session.add_bus("Blip")
  session.add_swipple(bus, 0, { mode = 2, decay = 0.01, sustain = 0, gain = 12 })
  local meter, LEFT = bus:peak_meter(), 1 -- the first is that of Swipple's MIDI output
  local function has_blipped()
    session.settle()
    return meter:meter_level(LEFT, ARDOUR.MeterType.MeterMaxPeak) > -40
  end
  local function blips_after(action)
    meter:reset_max()
    assert(not has_blipped(), "it sounds between restarts")
    action()
    return has_blipped() or has_blipped()
  end
  local function request(kind, ...) Session[kind](Session, ...) end
  local by_ui = ARDOUR.TransportRequestSource.TRS_UI
  -- Ardour then waits out this latency after each locate.
  session.add_swipple(session.add_bus("Slow"), 0, {}):to_latent():set_user_latency(8000)
  session.settle()
  assert(blips_after(function() request("request_roll", by_ui) end), "a start did not restart it")
  for _, frame in ipairs({ 10 * session.RATE, 0 }) do
    assert(not blips_after(function()
      request("request_locate", frame, false, ARDOUR.LocateTransportDisposition.MustRoll, by_ui)
    end), "a locate restarted it")
    local played = Session:transport_sample() - frame
    assert(Session:transport_rolling() and played > 0 and played < 5 * session.RATE)
  end
  request("request_stop", false, false, by_ui)
end

session.in_new_session("bus", function()
  local map = Temporal.TempoMap.write_copy()
  map:set_tempo(Temporal.Tempo(90, 90, 4), Temporal.timepos_t(0))
  map:set_meter(Temporal.Meter(3, 4), Temporal.timepos_t(0))
  Temporal.TempoMap.update(map)

  session.add_swipple(session.add_bus("Chaos"), 0, { mode = 2, chaos = 0.85, pan = -1 })
  session.add_swipple(session.add_bus("Gate"), 0, { mode = 2, frequency = 2000, chaos = 0, pan = 1,
    lfo_shape = 4, lfo_sync = 5, mod1_source = 9, mod1_target = 19, mod1_amount = 1 })
  session.export("bus", 4)
  session.export("bus_again", 4)
  for route in Session:get_routes():iter() do
    if not route:is_master() then route:set_active(false, nil) end
  end
  check_that_a_locate_restarts_nothing()
end)
print("finished")
