# shellcheck shell=bash
# Installs what ./dev needs and puts it on the PATH. Everything lands in one cache folder outside
# the checkout, so that clones and worktrees share it.

cache=${PLIANT_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/pliant}

say() { printf '\033[1m%s\033[0m\n' "$*" >&2; }

fail() {
  printf 'dev: %s\n' "$*" >&2
  exit 1
}

has() { type -P "$1" >/dev/null; }

install_pixi() {
  say "Installing pixi in $cache/pixi"
  local manager
  for manager in micromamba mamba conda; do
    if has "$manager"; then
      "$manager" create --yes --quiet --prefix "$cache/pixi" \
        --override-channels --channel conda-forge pixi=0.69 >&2
      return
    fi
  done
  has curl || fail "pixi is missing, and so is curl to fetch it; install either one"
  curl -fsSL https://pixi.sh/install.sh |
    PIXI_HOME="$cache/pixi" PIXI_VERSION=v0.69.0 PIXI_NO_PATH_UPDATE=1 bash >&2
}

# Installs the environment of pixi.toml once for each content of that file, then activates it.
enter_environment() {
  local home
  home=$cache/env-$(sha256sum pixi.toml | cut -c1-12)
  if [[ ! -f $home/activate.sh ]]; then
    mkdir -p "$home"
    PATH=$PATH:$cache/pixi/bin
    has pixi || install_pixi
    say "Installing compilers and libraries in $home"
    cp pixi.toml "$home/"
    pixi install --manifest-path "$home/pixi.toml" >&2
    pixi shell-hook --shell bash --manifest-path "$home/pixi.toml" |
      grep -v '^export PATH=' >"$home/activate.new"
    mv "$home/activate.new" "$home/activate.sh"
  fi
  PATH=$home/.pixi/envs/default/bin:$PATH
  set +u # the packages' activation scripts read unset variables
  # shellcheck source=/dev/null
  source "$home/activate.sh" >/dev/null
  set -u
  export EM_CACHE=$cache/emscripten
  export ZIG_GLOBAL_CACHE_DIR=$cache/zig
  export CCACHE_DIR=${CCACHE_DIR:-$cache/ccache} CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1
  export PLIANT_CACHE=$cache
}

install_debian_packages() {
  local as_root=()
  has apt-get || fail "the tests need $*; install that and run again"
  ((EUID == 0)) || as_root=(sudo)
  say "Installing $* with apt-get"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

# Installs each Debian package whose program of the same name is missing.
require_debian_programs() {
  local program missing=()
  for program in "$@"; do
    has "$program" || missing+=("$program")
  done
  ((${#missing[@]} == 0)) || install_debian_packages "${missing[@]}"
}

# Mesa's EGL and its software driver let the example game draw with no display and no GPU.
require_software_opengl() {
  if [[ ! -f /usr/share/glvnd/egl_vendor.d/50_mesa.json ]] ||
    [[ -z $(find /usr/lib*/ -maxdepth 3 -name swrast_dri.so) ]]; then
    install_debian_packages libegl-mesa0 libgl1-mesa-dri
  fi
}

# Ren'Py and its sample game, and what they need to run under Xvfb.
require_renpy() {
  if [[ ! -d /usr/share/games/renpy/the_question ]] || ! has xvfb-run ||
    [[ -z $(find /usr/lib*/ -maxdepth 2 -name 'libGLESv2.so*') ]]; then
    install_debian_packages renpy renpy-thequestion xvfb xauth libglx-mesa0 libgl1 libegl1 libgles2
  fi
  require_software_opengl
}

# What a stranger installs the packages with: the system's own tools, and none of the environment's.
require_system_tools() {
  if ! { ls /usr/bin/{bwrap,cmake,g++,git,make} && /usr/bin/python3 -c 'import ensurepip'; } \
    &>/dev/null; then
    install_debian_packages bubblewrap cmake g++ git make python3-venv
  fi
}
