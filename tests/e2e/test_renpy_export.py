"""What `pliant export --to renpy` puts into a game's folder, and what it leaves alone."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from PIL import Image
from program import ROOT
from renpy_characters import write_lamps

PIP = ROOT / "samples" / "pip"
LIBRARIES = [
    "linux-x64/libpliant_player.so",
    "macos-arm64/libpliant_player.dylib",
    "macos-x64/libpliant_player.dylib",
    "windows-x64/pliant_player.dll",
]


@pytest.fixture
def lamps(tmp_path):
    return write_lamps(tmp_path / "ann")


@pytest.fixture
def game(tmp_path):
    folder = tmp_path / "project" / "game"
    (folder / "images").mkdir(parents=True)
    (folder / "script.rpy").write_text("label start:\n    return\n")
    return folder


def export(pliant, source, game, *options):
    return pliant("export", source, "--to", "renpy", "-o", game.parent, *options)


def catalog(game, name):
    return json.loads((game / "pliant" / name / "living.json").read_text())


def snapshot(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_characters_share_one_plugin_with_a_library_for_each_desktop(pliant, lamps, game):
    result = export(pliant, lamps, game)
    assert "`show ann`" in result.stdout
    assert not result.stderr
    before = snapshot(game)
    export(pliant, PIP, game)
    added = snapshot(game).keys() - before.keys()
    assert {file.parent for file in added} == {game / "pliant" / "pip"}
    for library in LIBRARIES:
        assert (game / "python-packages/pliant/lib" / library).stat().st_size > 100_000


def test_exporting_again_changes_only_its_own_files(pliant, lamps, game, tmp_path):
    export(pliant, shutil.copytree(PIP, tmp_path / "old" / "ann"), game)
    (game / "pliant/ann/notes.txt").write_text("mine")
    before = snapshot(game)
    library = game / "python-packages/pliant/lib" / LIBRARIES[0]
    written = library.stat().st_mtime_ns

    export(pliant, lamps, game)
    after = snapshot(game)
    changed = {file.name for file in before if after.get(file) != before[file]}
    assert changed == {"living.json", "page-0.png", "rig.pliant", "samples.bin", "sound-0.wav"}
    assert not (game / "pliant/ann/sound-0.wav").exists()
    assert library.stat().st_mtime_ns == written


@pytest.mark.parametrize("folder", ["pliant/ann", "python-packages/pliant"])
def test_a_folder_of_the_authors_that_is_in_the_way_stops_it(pliant, lamps, game, folder):
    (game / folder).mkdir(parents=True)
    (game / folder / "page-0.png").write_text("mine")
    before = snapshot(game)
    assert folder in pliant.refuses("export", lamps, "--to", "renpy", "-o", game.parent)
    assert snapshot(game) == before
    export(pliant, lamps, game, "--force")


def test_the_authors_own_renpy_rigging_stays(pliant, lamps, game):
    own = game / "python-packages/renpy_rigging"
    own.mkdir(parents=True)
    (own / "__init__.py").write_text("# mine")
    assert "renpy_rigging is kept" in export(pliant, lamps, game).stderr
    assert snapshot(own) == {own / "__init__.py": b"# mine"}


def test_one_from_outside_the_game_stays_until_no_script_looks_there(pliant, lamps, game):
    ours = game / "python-packages/renpy_rigging"
    finding = 'init -100 python:\r\n    import sys\r\n    {}sys.path.insert(0, "../../src")\r\n'
    (game / "options.rpy").write_text(finding.format(""))
    (game / "rigs").mkdir()
    (game / "rigs/runtime.rpy").write_text("init python:\n    from renpy_rigging import Rig\n")
    assert "is kept; remove what options.rpy adds" in export(pliant, lamps, game).stderr
    assert not ours.exists()
    assert not (game / "00renpy_rigging.rpy").exists()

    (game / "options.rpy").write_text(finding.format("# "))
    assert "is kept" not in export(pliant, lamps, game).stderr
    assert ours.is_dir()

    (game / "options.rpy").write_text(finding.format(""))
    assert "is kept" not in export(pliant, lamps, game).stderr  # the copy there is Pliant's


def test_a_game_that_adds_to_pythons_path_for_another_package_gets_ours(pliant, lamps, game):
    (game / "options.rpy").write_text('init python:\n    sys.path.append("lib")\n    import yaml\n')
    assert "is kept" not in export(pliant, lamps, game).stderr
    assert (game / "python-packages/renpy_rigging").is_dir()


def test_it_takes_the_game_folder_too_and_starts_a_project_where_there_is_none(
    pliant, lamps, game, tmp_path
):
    pliant("export", lamps, "--to", "renpy", "-o", game)
    assert catalog(game, "ann")["size"] == [70, 10]

    script = tmp_path / "new" / "game" / "script.rpy"
    export(pliant, lamps, script.parent)
    assert '"ann"' in script.read_text()
    script.write_text("# mine")
    export(pliant, lamps, script.parent)
    assert script.read_text() == "# mine"


@pytest.mark.parametrize(
    "settings",
    [
        "init python:\r\n    gui.init(320, 200)\r\n",
        "\ufeffdefine config.screen_width = 320\ndefine config.screen_height=200",
    ],
)
def test_art_shrinks_to_the_games_screen(pliant, game, settings):
    (game / "gui.rpy").write_bytes(settings.encode())
    export(pliant, PIP, game)
    assert catalog(game, "pip")["size"] == [160, 200]
    assert Image.open(game / "pliant/pip/page-0.png").size == (536, 288)


@pytest.mark.parametrize(("sprite", "size"), [("Ann Happy.png", 140), ("ann normal@2.png", 70)])
def test_a_character_is_as_large_as_its_sprites(pliant, lamps, game, sprite, size):
    Image.new("RGBA", (140, 20)).save(game / "images" / sprite)
    export(pliant, lamps, game)
    assert catalog(game, "ann")["size"] == [size, size // 7]


def test_any_name_becomes_one_that_a_script_can_say(pliant, game, tmp_path):
    source = write_lamps(tmp_path / 'Zoë "$(x)" v1.2')
    assert "`show zoë ___x__ v1_2`" in export(pliant, source, game).stdout


def test_voice_files_get_mouth_tracks_and_other_sounds_do_not(pliant, lamps, game):
    script = (
        'define config.auto_voice = "spoken/{id}.wav"\nlabel start:\n    voice "<from 1>a.wav"\n'
    )
    (game / "script.rpy").write_text(script)
    voices = ["audio/a.wav", "spoken/start_1.wav", "voices/b.wav"]
    for name in (*voices, "audio/theme.wav"):
        (game / name).parent.mkdir(exist_ok=True)
        shutil.copy(PIP / "sounds" / "step.wav", game / name)
    (game / "voices/broken.wav").write_text("RIFF")

    assert "broken.wav" in export(pliant, lamps, game).stderr
    tracks = game / "pliant" / "mouth.tracks"
    assert sorted(snapshot(tracks)) == [tracks / f"{name}.mouth" for name in voices]


def test_wrong_places_and_scales_are_refused(pliant, lamps, game):
    arguments = ("export", lamps, "--to", "renpy", "-o")
    assert "is a file" in pliant.refuses(*arguments, game / "script.rpy")
    assert "too large" in pliant.refuses(*arguments, game, "--scale", 1000)
    pliant.refuses("export", lamps, "--to", "baked", "-o", game / "a", "--scale", 2, status=2)


def test_the_package_imports_without_ctypes_as_on_the_web():
    program = "import sys; sys.modules['ctypes'] = None; import pliant; print(pliant.Error)"
    environment = os.environ | {"PYTHONPATH": str(ROOT / "python")}
    subprocess.run([sys.executable, "-c", program], env=environment, check=True)


def test_the_windows_library_of_a_game_gives_the_native_pose_hash(pliant, wine, game, tmp_path):
    export(pliant, PIP, game)
    library = shutil.copy(game / "python-packages/pliant/lib" / LIBRARIES[3], tmp_path)
    program = tmp_path / "pose_hash.exe"
    # With the build's flags, or zig would spend minutes on another copy of its C library.
    compiler = ["zig", "cc", "-target", "x86_64-windows-gnu", "-O3", "-s", f"-I{ROOT / 'include'}"]
    subprocess.run([*compiler, ROOT / "tests/e2e/pose_hash.c", library, "-o", program], check=True)

    rig = game / "pliant/pip/rig.pliant"
    hashes = set()
    for clip in ("walk", "run"):
        native = pliant.json("bench", PIP, "--clip", clip, "--instances", 1, "--frames", 500)
        result = wine.run(program, rig, clip, 500)
        assert result.stdout.strip() == native["pose_hash"], result.stderr
        hashes.add(native["pose_hash"])
    assert len(hashes) == 2
