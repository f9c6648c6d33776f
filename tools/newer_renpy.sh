#!/usr/bin/env bash
# Unpacks the Ren'Py of a later Debian into a folder, without installing anything, and prints the
# path of a stand-in for python3 that runs it. The tests take that as PROBE_PYTHON:
#
#   PROBE_PYTHON=$(tools/newer_renpy.sh build/renpy-trixie) ./dev run pytest -k renpy
set -euo pipefail
folder=$(realpath -m "${1:?give a folder to unpack into}")
release=${2:-trixie}
root=$folder/root
libraries=$root/usr/lib/x86_64-linux-gnu

if [[ ! -x $folder/python ]]; then
  mkdir -p "$folder"/{lists/partial,cache/archives/partial} "$root"
  touch "$folder/status"
  # shellcheck disable=SC2016 # apt fills it in
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $release main" \
    >"$folder/sources.list"
  apt=(apt-get -qq -o Dir::Etc::sourcelist="$folder/sources.list" -o Dir::Etc::sourceparts=-
    -o Dir::State::lists="$folder/lists" -o Dir::State::status="$folder/status"
    -o Dir::Cache="$folder/cache")
  "${apt[@]}" update >&2
  "${apt[@]}" install --download-only --no-install-recommends \
    renpy libgl1 libegl1 libgles2 libgl1-mesa-dri >&2
  for package in "$folder"/cache/archives/*.deb; do
    dpkg -x "$package" "$root"
  done
  sed -i "s|\"/usr/share/games/renpy\"$|\"$root/usr/share/games/renpy\"|" "$root/usr/games/renpy"
  cat >"$folder/python" <<TEXT
#!/bin/sh
export PYTHONHOME="$root/usr" RENPY_PY="$root/usr/games/renpy" LIBGL_DRIVERS_PATH="$libraries/dri"
exec "$libraries/ld-linux-x86-64.so.2" \\
  --library-path "$libraries:$libraries/pulseaudio:$libraries/blas:$libraries/lapack" \\
  "$root/usr/bin/python3" "\$@"
TEXT
  chmod +x "$folder/python"
fi
echo "$folder/python"
