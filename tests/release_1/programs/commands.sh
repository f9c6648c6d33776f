#!/bin/sh
# commands.sh STORED, in an empty folder and with pliant on the PATH
set -eu
stored=$1
hero=$stored/hero

fails_with() {
  wanted=$1
  shift
  status=0
  "$@" || status=$?
  test "$status" = "$wanted"
}

pliant --version | grep -q '^pliant [0-9]'
fails_with 1 pliant check missing
fails_with 2 pliant check
pliant completion bash >completion.bash

pliant rig "$stored/figure.png" -o figure --offline --alone --no-sheet --force --fresh
pliant check "$hero" --json >check.json
pliant bench "$hero" --clip walk --outfit winter --instances 2 --frames 2 --threads 1 >bench.json

pliant render "$hero" --clip walk --time 0.2 --set head_yaw=10 speed=1 --outfit winter \
  --prop lantern --expression happy --pose crouch --no-springs --alive --size 64x48 --flip \
  --crop figure --background '#fff' --opacity 0.5 --outline '2,#f00' -o still.png
for file in 'frame_%04d.png' film.gif film.webp film.webm film.mp4; do
  pliant render "$hero" --clip walk --scale 0.2 --fps 10 --start 0.1 --duration 0.3 -o "$file"
done
pliant render "$hero" --voice "$hero/sounds/tap.wav" --mute --quality 50 --scale 0.2 -o voice.webm
pliant render "$hero" --clip walk --fps 5 --grid --page-size 512 --scale 0.2 -o sheet.json

pliant export "$hero" --to character --outfit winter --preset body=bend -o copy
pliant export "$hero" --to baked --motion "$stored/glance.chibimotion.json" -o hero.pliant --force
pliant export "$hero" --to web -o hero.html
pliant export figure --to chibimotion --clip nod -o nod.chibimotion.json
pliant export figure --to renpy --scale 1 -o game
pliant export figure --to godot --godot-version 3 -o godot
pliant export figure --to cutout -o cutout
