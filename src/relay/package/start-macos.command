#!/bin/sh
# Starts the studio, and opens it in your browser.
case $(uname -m) in
  arm64) platform=macos-arm64 ;;
  *) platform=macos-x64 ;;
esac
relay=$(dirname "$0")/stream/$platform/pliant-relay
[ -x "$relay" ] || chmod +x "$relay" # some programs unpack a zip without its permissions
exec "$relay" "$@"
