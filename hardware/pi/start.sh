#!/bin/sh
# Start the game's user service on this desktop's screen.
systemctl --user import-environment DISPLAY WAYLAND_DISPLAY XAUTHORITY
exec systemctl --user start de-par-en-par.service
