-- Opens the project that was saved for the release, and exports it.
local session = dofile("tests/hosts/ardour/session.lua")
session.in_saved_session("piece", function() session.export("first", 4) end)
print("finished")
