#!/bin/sh
# Starts Pliant, and opens it in your browser.
app=$(dirname "$0")/$(uname -m)/pliant-app
[ -x "$app" ] || chmod +x "$app" # some programs unpack a zip without its permissions
exec "$app" "$@"
