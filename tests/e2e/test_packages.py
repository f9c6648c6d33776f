"""Each package of `./dev package`, and a clone, installed as a stranger would and put to work."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import tarfile
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from program import ROOT, Program
from renpy_engine import Game
from stranger import Stranger

VERSION = re.search(r"project\(Pliant VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
RELEASE = ROOT / "tests/release_1"

GAME_PROJECT = """
cmake_minimum_required(VERSION 3.25)
project(Game C CXX)
{}
add_executable(play_c play.c)
target_link_libraries(play_c PRIVATE pliant::player)
add_executable(play play.cpp)
target_link_libraries(play PRIVATE pliant::runtime)
add_executable(story story.cpp)
target_link_libraries(story PRIVATE pliant::runtime)
if(TARGET pliant::authoring)
  add_executable(build build.cpp)
  target_link_libraries(build PRIVATE pliant::authoring)
endif()
"""

FETCHING = """
include(FetchContent)
FetchContent_Declare(pliant GIT_REPOSITORY {} GIT_TAG origin/HEAD)
FetchContent_MakeAvailable(pliant)
"""


def package(pattern: str) -> Path:
    found = list((ROOT / "build/package").glob(pattern.format(VERSION)))
    assert len(found) == 1, "run ./dev package first"
    return found[0]


@pytest.fixture
def stranger(tmp_path: Path) -> Stranger:
    return Stranger(tmp_path)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory) -> Path:
    """The archive, unpacked and then moved."""
    folder = tmp_path_factory.mktemp("archive")
    with tarfile.open(package("pliant-{}-linux-x64.tar.gz")) as archive:
        archive.extractall(folder, filter="tar")
    return next(folder.iterdir()).rename(folder / "mes outils é")


@pytest.fixture(scope="module")
def git_url(tmp_path_factory) -> str:
    """Of the last commit."""
    repository = tmp_path_factory.mktemp("git") / "pliant.git"
    subprocess.run(["git", "clone", "-q", "--bare", ROOT, repository], check=True)
    return repository.as_uri()


def do_the_main_job(stranger: Stranger, prefix: Path) -> None:
    program = stranger.home / "pliant"
    program.symlink_to(prefix / "bin/pliant")
    assert stranger(program, "--version") == f"pliant {VERSION}\n"

    # With the vision model, and so with the library that is loaded late.
    model = shutil.copytree(
        Path(os.environ["PLIANT_CACHE"], "models/dinov2-small"), f"{program}-model"
    )
    sample = prefix / "share/pliant/samples/mika.png"
    assert "wave, walk" in stranger(program, "rig", sample, "-o", "mika", "--model", model)
    checksum = hashlib.sha256(Path(model, "model.safetensors").read_bytes()).hexdigest()
    assert checksum in (stranger.home / "mika/manifest.json").read_text()
    stranger(program, "render", "mika", "--clip", "wave", "--scale", 0.2, "-o", "wave.gif")
    assert Image.open(stranger.home / "wave.gif").n_frames > 20
    stranger(program, "export", "mika", "--to", "web", "-o", "stream")
    assert list((stranger.home / "stream").rglob("pliant-relay.exe"))


def test_the_archive_rigs_renders_and_exports(stranger, prefix):
    do_the_main_job(stranger, prefix)


@pytest.mark.parametrize(("command", "title"), [("edit", "Pliant"), ("play", "studio")])
def test_the_archive_serves_its_pages(stranger, prefix, command, title):
    script = """
import subprocess, sys, urllib.request
with subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE, text=True) as server:
    try:
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        print(opener.open(server.stdout.readline().strip()).read().decode())
    finally:
        server.terminate()
"""
    pip = shutil.copytree(prefix / "share/pliant/samples/pip", stranger.home / "pip")
    serving = [prefix / "bin/pliant", command, pip, "--port", 0, "--no-open"]
    assert re.search(f"<title>.*{title}", stranger("python3", "-c", script, *serving), re.I)


def test_the_archive_has_a_notice_for_each_library_and_names_no_place(prefix):
    notices = (prefix / "share/doc/pliant/LICENCES.txt").read_text()
    for name in ["onnxruntime-cpp", "libpng", "libcurl", "libstdcxx", "cli11", "preact"]:
        assert re.search(f"=\n{name} [^\n]*\n=", notices), name
    ours = [prefix / "bin/pliant", *prefix.glob("lib/*.so"), *prefix.glob("lib/cmake/*/*")]
    assert [file for file in ours if str(ROOT).encode() in file.read_bytes()] == []


COMPLETING = {
    "bash": """source share/bash-completion/completions/pliant
        read -ra COMP_WORDS <<<"$1"; COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _pliant; printf '%s\\n' "${COMPREPLY[@]}" """,
    "fish": "source share/fish/vendor_completions.d/pliant.fish; complete -C $argv[2]",
    # zsh completes only on a terminal.
    "zsh": """zmodload zsh/zpty; zpty shell zsh -f
        zpty -w shell 'fpath+=(share/zsh/site-functions); autoload compinit; compinit -u -D'
        zpty -w shell 'pliant() { echo "<${@[-1]}>" }'
        zpty -w shell "$1"$'\\t'; zpty -r shell said '*<[-a-z]##>*'; echo ${${said##*<}%%>*}""",
}


@pytest.mark.parametrize("shell", COMPLETING)
def test_a_shell_completes_commands_options_and_choices(stranger, prefix, shell):
    (stranger.home / "share").symlink_to(prefix / "share")
    options = ["-o", "extendedglob"] if shell == "zsh" else []
    for typed, word in [
        ("ren", "render"),
        ("rig --offl", "--offline"),
        ("export --to go", "godot"),
    ]:
        offered = stranger(shell, *options, "-c", COMPLETING[shell], shell, f"pliant {typed}")
        assert [line.split("\t")[0] for line in offered.splitlines()] == [word]


def build_a_game(stranger: Stranger, getting: str, baked_pip: Path, *options: str) -> None:
    for file in ["play.c", "play.cpp", "build.cpp"]:
        shutil.copy(ROOT / "examples" / file, stranger.home)
    shutil.copy(RELEASE / "programs/story.cpp", stranger.home)
    shutil.copy(RELEASE / "stored/hero.pliant", stranger.home)
    (stranger.home / "CMakeLists.txt").write_text(GAME_PROJECT.format(getting))
    stranger("cmake", "-B", "built", *options)
    stranger("cmake", "--build", "built", "--parallel", os.cpu_count())
    for example in ["play", "play_c"]:
        ours = Program(ROOT / "build/examples" / example)(baked_pip).stdout
        assert stranger(f"built/{example}", baked_pip) == ours
    ours = Program(ROOT / "build/tests/release_1/story")(stranger.home / "hero.pliant").stdout
    assert stranger("built/story", "hero.pliant") == ours


def test_cmake_finds_the_archives_libraries(stranger, prefix, baked_pip):
    finding = f"find_package(Pliant {VERSION} REQUIRED)"
    build_a_game(stranger, finding, baked_pip, f"-DCMAKE_PREFIX_PATH={prefix}")
    assert "the skin has bent" in stranger("built/build")


def test_cmake_fetches_the_runtime_alone(stranger, git_url, baked_pip):
    build_a_game(stranger, FETCHING.format(git_url), baked_pip)
    made = {file.name for file in stranger.home.rglob("libpliant_*.a")}
    assert "libpliant_runtime.a" in made
    assert "libpliant_character.a" not in made


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_pip_installs_the_python_package(stranger, git_url, baked_pip, source):
    wheel = Path(shutil.copy(package("pliant-{}-py3-*.whl"), stranger.home))
    stranger("python3", "-m", "venv", "venv")
    wanted = [f"{wheel}[authoring]"] if source == "wheel" else [f"git+{git_url}", "pillow"]
    stranger("venv/bin/pip", "install", *wanted)
    for file in [ROOT / "examples/python/play.py", RELEASE / "programs/building.py"]:
        shutil.copy(file, stranger.home)
    assert ": cue " in stranger("venv/bin/python", "play.py", baked_pip, "walk")
    assert stranger("venv/bin/python", "building.py", "arm").endswith("refused\n")
    stranger("venv/bin/python", "-c", "import renpy_rigging")

    # From git it has no Highway, so this holds the plain loops to the bits of the vectors.
    [library] = stranger.home.glob("venv/lib/*/site-packages/pliant/libpliant_player.so")
    parity = ["pytest", "-p", "no:cacheprovider", ROOT / "tests/python/test_parity.py"]
    subprocess.run(parity, env=os.environ | {"PLIANT_LIBRARY": str(library)}, check=True)


def test_npm_installs_the_player(stranger):
    archive = shutil.copy(package("pliant-player-{}.tgz"), stranger.home)
    shutil.copy(RELEASE / "programs/story.mjs", stranger.home)
    shutil.copy(RELEASE / "stored/hero.pliant", stranger.home)
    (stranger.home / "package.json").write_text(json.dumps({"name": "game"}))
    node = {"sees_cache": True, "PATH": f"{Path(shutil.which('node')).parent}:/usr/bin"}
    stranger("npm", "install", "--offline", archive, **node)
    assert "\ndressed " in stranger("node", "story.mjs", "hero.pliant", **node)
    assert "musl" in (stranger.home / "node_modules/@pliant/player/LICENCES.txt").read_text()


def test_the_renpy_plugin_plays_its_example(tmp_path):
    with zipfile.ZipFile(package("pliant-renpy-{}.zip")) as archive:
        archive.extractall(tmp_path)
    [unpacked] = tmp_path.iterdir()
    game = Game(tmp_path / "project")
    for folder in ["game", "example/game"]:
        shutil.copytree(unpacked / folder, game.folder, dirs_exist_ok=True)
    script = 'label start:\n scene backdrop\n show pip\n pause 0.2\n $ probe.shot("pip")\n return\n'
    game.write("script.rpy", script)
    game.limit_textures(1024)
    shot = game.play().shot("pip")
    assert np.any(shot != shot[0, 0], axis=2).mean() > 0.05


@pytest.mark.soak
def test_a_clone_installs_the_program(stranger, git_url):
    """It shares the cache of compilers, or this would take an hour."""
    stranger("git", "clone", git_url, "clone")
    cache = {"sees_cache": True, "PLIANT_CACHE": os.environ["PLIANT_CACHE"]}
    stranger("clone/dev", "install", "installed", **cache)
    shutil.rmtree(stranger.home / "clone")
    do_the_main_job(stranger, stranger.home / "installed")
