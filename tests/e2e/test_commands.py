"""check, pose, bench and export, and the manners that all commands share."""

import json
import math
import os
import pty
import re
import resource
import struct
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import pytest
from PIL import Image
from program import Program

CORNERS = [(10, 20), (50, 20), (50, 28), (10, 28)]
SHOULDER = (10, 24)


def arm_document() -> dict[str, Any]:
    """A bar on one bone. Clips turn it 90 degrees in a second; a control moves it down."""
    turn = {
        "target": "arm",
        "property": "rotation",
        "keys": [{"time": 0, "value": 0}, {"time": 1, "value": 90}],
    }
    return {
        "format": "pliant-character",
        "version": 1,
        "canvas": {"width": 64, "height": 48},
        "bones": [
            {"id": "root", "x": 4, "y": 4},
            {"id": "arm", "parent": "root", "x": 6, "y": 20, "length": 40},
        ],
        "parts": [
            {"id": "back", "name": "腕", "opacity": 0.5},
            {"id": "hidden", "variant": ""},
            {"id": "front"},
        ],
        "meshes": [
            {"part": part, "geometry": "bar", "art": "bar"} for part in ["back", "hidden", "front"]
        ],
        "art": [{"id": "bar", "file": "art/bar.png", "origin": CORNERS[0]}],
        "geometries": [
            {
                "id": "bar",
                "vertices": [{"x": x, "y": y, "weights": {"arm": 1}} for x, y in CORNERS],
                "triangles": [[0, 1, 2], [0, 2, 3]],
            }
        ],
        "controls": [{"id": "drop", "max": 2}],
        "grids": [
            {
                "id": "drop",
                "axes": [{"control": "drop", "stops": [0, 2]}],
                "poses": [[], [{"target": "root", "property": "y", "value": 20}]],
            }
        ],
        "clips": [
            {"name": "spin", "duration": 1, "tracks": [turn]},
            {"name": "lower", "duration": 1, "loop": "once", "tracks": [turn]},
        ],
    }


def write_character(folder: Path, document: dict[str, Any]) -> Path:
    (folder / "art").mkdir(parents=True)
    Image.new("RGBA", (40, 8), "teal").save(folder / "art" / "bar.png")
    (folder / "character.json").write_text(json.dumps(document))
    return folder


@pytest.fixture
def arm(tmp_path: Path) -> Path:
    return write_character(tmp_path / "my 腕 ñ", arm_document())


@pytest.fixture
def baked(pliant: Program, arm: Path, tmp_path: Path) -> Path:
    file = tmp_path / "рука 1.pliant"
    pliant("export", arm, "--to", "baked", "-o", file)
    return file


def contents(folder: Path) -> dict[Path, bytes | None]:
    return {path: path.read_bytes() if path.is_file() else None for path in folder.rglob("*")}


def read_until_closed(screen: int) -> bytes:
    shown = b""
    with os.fdopen(screen, "rb", buffering=0) as file, suppress(OSError):  # how a terminal ends
        while more := file.read(4096):
            shown += more
    return shown


class TestUsage:
    def test_version(self, pliant: Program) -> None:
        assert re.fullmatch(r"pliant \d+\.\d+\.\d+\n", pliant("--version").stdout)

    def test_every_command_has_examples_of_its_own(self, pliant: Program) -> None:
        overview = pliant("--help").stdout
        listing = overview.split("COMMANDS:")[1].split("EXAMPLES:")[0]
        commands = re.findall(r"^  (\w+)", listing, re.MULTILINE)
        assert {"check", "pose", "export", "bench"} <= set(commands)
        for command in commands:
            assert f"EXAMPLES:\n  pliant {command} " in pliant(command, "--help").stdout

    @pytest.mark.parametrize(
        ("arguments", "words"),
        [
            ("", "no command"),
            ("dance", '"dance" is not a command'),
            ("pose", "SOURCE"),
            ("pose a b", '"b" is one argument too many'),
            ("export a --to baked --outptu b", 'no option "--outptu"'),
            ("pose a --loud", "--loud"),
            *[(f"pose a --time {time}", "--time") for time in ["-1", "nan", "inf", "1e9", "0,5"]],
            *[(f"pose a --set {text}", "--set") for text in ["x", "x=", "=1", "x=nan", "x=1e99"]],
            ("export a -o b", "--to"),
            ("export a -o b --to mp3", "baked"),
            ("bench a --frames 1 --instances 0", "--instances"),
            ("bench a --frames 1.5 --instances 1", "--frames"),
            ("bench a --frames 1 --instances 1 --threads -2", "--threads"),
        ],
    )
    def test_wrong_usage_exits_with_2(self, pliant: Program, arguments: str, words: str) -> None:
        line = pliant.refuses(*arguments.split(), status=2)
        assert words in line
        assert line.endswith("--help`")

    def test_a_line_break_in_a_name_makes_no_second_line(self, pliant: Program) -> None:
        assert "two?lines.png" in pliant.refuses("check", "two\nlines.png")

    def test_a_result_that_is_lost_is_a_failure(self, pliant: Program, arm: Path) -> None:
        with (arm / "character.json").open() as read_only:
            assert "standard output" in pliant.refuses("pose", arm, stdout=read_only)

    def test_running_out_of_memory_is_one_line(self, pliant: Program, tmp_path: Path) -> None:
        def limit_memory() -> None:
            resource.setrlimit(resource.RLIMIT_AS, (2**29, 2**29))

        file = tmp_path / "vast.png"
        Image.new("1", (16384, 16384)).save(file)
        assert "out of memory" in pliant.refuses("pose", file, preexec_fn=limit_memory)


class TestProgress:
    @pytest.fixture
    def long_work(self, arm: Path) -> list[object]:
        return ["render", arm, "--clip", "spin", "-o", arm / "spin.gif"]

    def test_a_log_gets_a_few_plain_lines(self, pliant: Program, long_work: list[object]) -> None:
        assert re.fullmatch(r"([\w ]+\.\.\.\n){1,5}", pliant(*long_work).stderr)

    def test_a_terminal_gets_one_line_that_is_erased(
        self, pliant: Program, long_work: list[object]
    ) -> None:
        screen, terminal = pty.openpty()
        with ThreadPoolExecutor() as pool:
            reading = pool.submit(read_until_closed, screen)
            try:
                pliant(*long_work, stderr=terminal)
            finally:
                os.close(terminal)
        shown = reading.result()
        percents = [int(number) for number in re.findall(rb"(\d+)%", shown)]
        assert len(percents) > 5
        assert percents == sorted(percents)
        assert b"\n" not in shown
        assert shown.endswith(b"\r\x1b[K")


class TestSources:
    def test_every_form_of_a_character_poses_alike(
        self, pliant: Program, arm: Path, baked: Path, tmp_path: Path
    ) -> None:
        misnamed = tmp_path / "rig.png"
        misnamed.write_bytes(baked.read_bytes())
        pliant("export", arm, "--to", "character", "-o", tmp_path / "copy")
        sources = [arm, f"{arm}/", arm / "character.json", baked, misnamed, tmp_path / "copy"]
        pose = ["--clip", "spin", "--time", 0.3, "--set", "drop=1"]
        assert len({pliant("pose", source, *pose).stdout for source in sources}) == 1

    def test_a_picture_is_a_still_character(self, pliant: Program, arm: Path) -> None:
        [part] = pliant.json("pose", arm / "art" / "bar.png")["parts"]
        assert part["vertices"] == [0, 0, 40, 0, 40, 8, 0, 8]

    def test_large_art_is_scaled_with_a_warning(self, pliant: Program, tmp_path: Path) -> None:
        file = tmp_path / "banner.png"
        Image.new("RGB", (9000, 20)).save(file)
        result = pliant("export", file, "--to", "baked", "-o", tmp_path / "banner.pliant")
        assert result.stderr.startswith(f"pliant: warning: {file}: ")
        assert len(pliant.json("check", file, "--json")["notices"]) == 1

    @pytest.mark.parametrize("command", ["check", "pose", "bench --instances 1 --frames 1"])
    def test_what_is_no_character_is_refused(
        self, pliant: Program, tmp_path: Path, command: str
    ) -> None:
        (tmp_path / "folder").mkdir()
        os.mkfifo(tmp_path / "pipe")
        for name, text in {"a.json": "[1,", "b.pliant": "text", "c.pliant": "", "d": "{}"}.items():
            (tmp_path / name).write_text(text)
        for source in [tmp_path / "missing", tmp_path / "d" / "inside", *tmp_path.iterdir()]:
            assert pliant.refuses(*command.split(), source).startswith(f"pliant: {source}")

    def test_a_damaged_baked_file_is_refused(self, pliant: Program, baked: Path) -> None:
        whole = baked.read_bytes()
        page = whole.index(b"\x89PNG")
        other_page = baked.with_suffix(".png")
        Image.new("RGBA", (1, 1)).save(other_page)
        swapped = bytearray(whole)
        swapped[page : page + other_page.stat().st_size] = other_page.read_bytes()
        for content, words in [
            (whole[:-1], "cut short"),
            (whole[:page] + b"oops" + whole[page + 4 :], "page 1 is damaged"),
            (swapped, "size"),
        ]:
            baked.write_bytes(content)
            line = pliant.refuses("pose", baked)
            assert line.startswith(f"pliant: {baked}: ")
            assert words in line


class TestPose:
    @pytest.mark.parametrize(
        ("options", "degrees", "drop"),
        [
            ("", 0, 0),
            ("--clip spin", 0, 0),
            ("--clip spin --time 0.505", 45.45, 0),
            ("--clip spin --time 2.25", 22.5, 0),
            ("--clip lower --time 2.25", 90, 0),
            ("--set drop=0.5", 0, 5),
            ("--set drop=0 drop=+1.5 --clip lower --time 1", 90, 15),
        ],
    )
    def test_world_values_are_those_of_hand_arithmetic(
        self, pliant: Program, arm: Path, options: str, degrees: float, drop: float
    ) -> None:
        pose = pliant.json("pose", arm, *options.split())
        pivot = complex(*SHOULDER)
        turn = complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
        points = [pivot + (complex(*corner) - pivot) * turn + drop * 1j for corner in CORNERS]
        vertices = pytest.approx([value for p in points for value in (p.real, p.imag)], abs=1e-2)
        assert pose == {
            "bones": {
                "root": {"x": 4, "y": 4 + drop, "rotation": 0},
                "arm": pytest.approx({"x": 10, "y": 24 + drop, "rotation": degrees}, abs=1e-2),
            },
            "parts": [
                {"name": "腕", "opacity": 0.5, "vertices": vertices},
                {"name": "front", "opacity": 1, "vertices": vertices},
            ],
        }

    def test_options_may_come_before_the_source(self, pliant: Program, arm: Path) -> None:
        usual = pliant("pose", arm, "--set", "drop=1", "--clip", "spin").stdout
        assert pliant("pose", "--set", "drop=1", arm, "--clip", "spin").stdout == usual

    def test_a_control_is_clamped_with_a_warning(self, pliant: Program, arm: Path) -> None:
        result = pliant("pose", arm, "--set", "drop=7")
        assert result.stderr == "pliant: warning: drop goes from 0 to 2; using 2 in place of 7\n"
        assert result.stdout == pliant("pose", arm, "--set", "drop=2").stdout

    def test_an_unknown_name_lists_the_known_ones(self, pliant: Program, arm: Path) -> None:
        assert pliant.refuses("pose", arm, "--clip", "jig").endswith("spin, lower")
        assert pliant.refuses("pose", arm, "--set", "drop=7", "jaw=1").endswith("drop")
        assert "no clips" in pliant.refuses("pose", arm / "art" / "bar.png", "--clip", "jig")


class TestCheck:
    def test_a_sound_character_is_summarised(self, pliant: Program, arm: Path, baked: Path) -> None:
        report = pliant.json("check", arm, "--json")
        summary = report["summary"]
        assert report["ok"]
        assert summary["canvas"] == {"x": 0, "y": 0, "width": 64, "height": 48}
        assert summary["bones"] == ["root", "arm"]
        assert summary["parts"] == ["腕", "hidden", "front"]
        assert summary["clips"][1] == {"name": "lower", "duration": 1, "loop": "once"}
        assert summary["controls"] == [{"name": "drop", "min": 0, "max": 2, "rest": 0}]
        assert pliant.json("check", baked, "--json")["summary"] == summary

        text = pliant("check", arm).stdout
        assert "spin (1 s, loop), lower (1 s, once)" in text
        assert f"{arm}: 0 errors" in text

    def test_every_error_is_listed(self, pliant: Program, tmp_path: Path) -> None:
        document = arm_document()
        document["bones"][1]["parent"] = "ghost"
        document["meshes"][0]["art"] = "phantom"
        folder = write_character(tmp_path / "broken", document)

        text = pliant.run("check", folder)
        assert text.returncode == 1
        assert f"{folder}: 2 errors" in text.stdout
        result = pliant.run("check", folder, "--json")
        assert result.returncode == 1
        report = json.loads(result.stdout)
        assert not report["ok"]
        errors = [finding for finding in report["findings"] if finding["severity"] == "error"]
        assert [error["code"] for error in errors] == ["missing-reference"] * 2
        for error in errors:
            assert f"error: {error['subject']}: {error['cause']}; {error['remedy']}" in text.stdout

        assert str(folder) in pliant.refuses("pose", folder)
        copy = ["--to", "character", "-o", tmp_path / "copy"]
        assert str(folder) in pliant.refuses("export", folder, *copy)


class TestBench:
    @staticmethod
    def bench(pliant: Program, source: Path, *options: object, instances: int = 7) -> Any:
        return pliant.json("bench", source, "--instances", instances, "--frames", 90, *options)

    def test_playing_allocates_nothing(self, pliant: Program, arm: Path) -> None:
        result = self.bench(pliant, arm, "--clip", "lower", "--threads", 2)
        fields = ["us_per_actor_frame", "bytes_per_actor", "allocations_per_frame", "pose_hash"]
        assert list(result) == fields
        assert result["us_per_actor_frame"] > 0
        assert result["allocations_per_frame"] == 0

    def test_bytes_grow_with_the_character(self, pliant: Program, arm: Path) -> None:
        small = self.bench(pliant, arm)["bytes_per_actor"]
        assert self.bench(pliant, arm, instances=50)["bytes_per_actor"] == small
        document = arm_document()
        document["bones"] += [{"id": f"spare{i}", "parent": "root"} for i in range(100)]
        large = self.bench(pliant, write_character(arm.with_name("large"), document))
        matrix_size = 24
        assert large["bytes_per_actor"] >= small + 100 * matrix_size

    def test_threads_leave_the_hash_alone(self, pliant: Program, arm: Path) -> None:
        results = [self.bench(pliant, arm, "--threads", threads) for threads in [1, 2, 3, 16]]
        assert len({result["pose_hash"] for result in results}) == 1

    def test_the_hash_is_of_the_posed_vertices(self, pliant: Program, arm: Path) -> None:
        parts = pliant.json("pose", arm, "--clip", "spin", "--time", 1.5)["parts"]
        fnv = 0xCBF29CE484222325
        for byte in b"".join(struct.pack("<8f", *part["vertices"]) for part in parts):
            fnv = (fnv ^ byte) * 0x100000001B3 % 2**64
        assert self.bench(pliant, arm, instances=1)["pose_hash"] == f"{fnv:016x}"

    def test_a_one_shot_clip_is_looped(self, pliant: Program, arm: Path) -> None:
        def pose_hash(frames: int) -> str:
            options = ["--clip", "lower", "--instances", 1, "--frames", frames]
            return pliant.json("bench", arm, *options)["pose_hash"]

        assert pose_hash(80) != pose_hash(100)


@pytest.mark.parametrize("form", ["baked", "character"])
class TestExport:
    def test_only_force_overwrites(
        self, pliant: Program, arm: Path, tmp_path: Path, form: str
    ) -> None:
        output = ["--to", form, "-o", tmp_path / "out"]
        pliant("export", arm / "art" / "bar.png", *output)
        before = contents(tmp_path)
        line = pliant.refuses("export", arm, *output)
        assert line.startswith(f"pliant: {tmp_path / 'out'}: ")
        assert "--force" in line
        pliant.refuses("export", tmp_path / "missing.png", *output, "--force")
        assert contents(tmp_path) == before

        pliant("export", arm, *output, "--force")
        assert pliant("pose", tmp_path / "out").stdout == pliant("pose", arm).stdout

    def test_exporting_an_export_changes_no_byte(
        self, pliant: Program, arm: Path, tmp_path: Path, form: str
    ) -> None:
        pliant("export", arm, "--to", form, "-o", "out", cwd=tmp_path)
        before = contents(tmp_path)
        pliant("export", "out", "--to", form, "-o", "out", "--force", cwd=tmp_path)
        assert contents(tmp_path) == before

    def test_a_failed_write_leaves_things_as_they_were(
        self, pliant: Program, arm: Path, tmp_path: Path, form: str
    ) -> None:
        def limit_file_size() -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))

        pliant("export", arm / "art" / "bar.png", "--to", form, "-o", tmp_path / "old")
        before = contents(tmp_path)
        for output in [tmp_path / "old", tmp_path / "new"]:
            arguments = ["export", arm, "--to", form, "-o", output, "--force"]
            # Python ignores the signal for too large a file; keeping that makes it a write error.
            line = pliant.refuses(*arguments, preexec_fn=limit_file_size, restore_signals=False)
            assert str(output) in line
            assert contents(tmp_path) == before

    def test_an_impossible_output_is_refused(
        self, pliant: Program, arm: Path, tmp_path: Path, form: str
    ) -> None:
        file = arm / "character.json"
        wrong_kind = arm if form == "baked" else file
        before = contents(tmp_path)
        for output in [wrong_kind, file / "inside", tmp_path / ("n" * 300)]:
            assert str(output) in pliant.refuses(
                "export", arm, "--to", form, "-o", output, "--force"
            )
        assert contents(tmp_path) == before


def test_a_baked_file_cannot_become_a_character(pliant: Program, baked: Path) -> None:
    line = pliant.refuses("export", baked, "--to", "character", "-o", baked.with_name("out"))
    assert line.startswith(f"pliant: {baked}: a baked file holds no editable character")
    assert not baked.with_name("out").exists()


def test_the_sample_is_sound_and_no_clip_of_it_allocates(pliant: Program, mika: Path) -> None:
    clips = pliant.json("check", mika, "--json")["summary"]["clips"]
    assert clips
    for clip in clips:
        options = ["--clip", clip["name"], "--instances", 3, "--frames", 240]
        assert pliant.json("bench", mika, *options)["allocations_per_frame"] == 0
