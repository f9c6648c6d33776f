#!/usr/bin/env bash
# Makes the demo into a Ren'Py project: build.sh [FOLDER]. Run ./dev build first.
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
root=$here/../..
project=${1:-$root/build/renpy-demo}
pliant=$root/build/bin/pliant

mkdir -p "$project"
cp -r "$here/game" "$project"
"$pliant" rig "$root/samples/mika.png" -o "$project/mika" --force
"$pliant" export "$project/mika" --to renpy -o "$project"
"$pliant" export "$root/samples/pip" --to renpy -o "$project" --scale 0.7

# The scene is made of the camp's art and sound.
cp -r "$root/samples/camp/." "$project/clearing"
cp "$here/clearing.json" "$project/clearing/scene.json"
"$pliant" export "$project/clearing" --to renpy -o "$project"
