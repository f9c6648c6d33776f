#!/bin/sh
# Starts the studio, and opens it in your browser.
relay=$(dirname "$0")/stream/linux-x64/pliant-relay
[ -x "$relay" ] || chmod +x "$relay" # some programs unpack a zip without its permissions
exec "$relay" "$@"
