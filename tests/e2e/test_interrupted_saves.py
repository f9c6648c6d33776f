"""A kill or a full disk at any step of a save leaves the old version or the new one."""

import http.client
import os
import shutil
import signal
import subprocess
import threading
from collections import Counter
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from edit_server import EditServer
from PIL import Image
from program import ROOT
from rendering import slide, write_cutout
from studio_server import StudioServer

each_fault = pytest.mark.parametrize("fault", ["kill", "full"])


class Disk:
    """A folder to save into, and the environments in which that goes wrong."""

    def __init__(self, library, tmp_path):
        self.folder = tmp_path / "disk"
        self.folder.mkdir()
        self.log = tmp_path / "calls"
        self.log.touch()
        self.watched = {"LD_PRELOAD": str(library), "FAULT_UNDER": str(self.folder)}
        self.watched["FAULT_LOG"] = str(self.log)

    def fault(self, kind, call, at):
        return self.watched | {"FAULT_KIND": kind, "FAULT_CALL": call, "FAULT_AT": str(at)}

    def calls(self):
        return Counter(self.log.read_text().split())

    def faults(self, kind, most=3):
        """For each sort of call that was counted, at most so many of them, the last among them."""
        calls = self.calls()
        assert calls["write"] + calls["fsync"], "the library saw no save"
        for call, count in calls.items():
            if (kind, call) != ("full", "unlink"):
                spread = {count - (count - 1) * i // max(most - 1, 1) for i in range(most)}
                for at in sorted(spread):
                    yield f"{kind} at {call} {at} of {count}", self.fault(kind, call, at)

    def one_fault(self, kind):
        """For saves that take long."""
        call = "rename" if kind == "kill" else "fsync"
        yield call, self.fault(kind, call, self.calls()[call] // 2)

    def files(self, leftovers=True):
        """The rigger's cache may have anything, and is left out."""
        found = {
            str(path.relative_to(self.folder)): path.read_bytes() if path.is_file() else None
            for path in self.folder.rglob("*")
        }
        return {
            name: content
            for name, content in found.items()
            if (leftovers and ".tmp" in name) or not (".tmp" in name or ".cache" in name)
        }

    def restore(self, files):
        shutil.rmtree(self.folder)
        self.folder.mkdir()
        for name, content in sorted(files.items()):
            if content is None:
                (self.folder / name).mkdir()
            else:
                (self.folder / name).write_bytes(content)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    file = tmp_path_factory.mktemp("faults") / "disk_faults.so"
    source = Path(__file__).with_name("disk_faults.c")
    subprocess.run(["gcc", "-shared", "-fPIC", source, "-ldl", "-o", file], check=True)
    return file


@pytest.fixture
def disk(library, tmp_path):
    return Disk(library, tmp_path)


@pytest.fixture(scope="module")
def versions(tmp_path_factory):
    """Two characters of one name, which differ in every file. Only the old one has a sound."""
    folders = [tmp_path_factory.mktemp(name) / "hero" for name in ("old", "new")]
    sounds = [{"id": "step", "file": "step.wav"}]
    write_cutout(folders[0], Image.new("RGBA", (10, 6), "red"), [slide("go", 0.12)], sounds=sounds)
    shutil.copy(ROOT / "samples/pip/sounds/step.wav", folders[0])
    write_cutout(folders[1], Image.new("RGBA", (8, 8), "blue"), [slide("go", 0.12, distance=9)])
    return folders


def only_files(files, part=""):
    return {name: it for name, it in files.items() if it is not None and name.startswith(part)}


def interrupt(pliant, disk, command, fault, settle=None, parts=("",), most=3):
    """Runs the command with faults: `most` for each sort of call, or with 0, one in all.

    `settle` runs after a kill. Each of `parts` starts the names of files that belong together.
    """
    old = disk.files()
    pliant(*command, env=os.environ | disk.watched)
    new = disk.files()
    assert new != old
    for step, environment in disk.faults(fault, most) if most else disk.one_fault(fault):
        disk.restore(old)
        result = pliant.run(*command, env=os.environ | environment)
        if fault == "kill":
            assert result.returncode == -signal.SIGKILL, step
            if settle:
                settle()
        elif result.returncode != 0:
            line = result.stderr.splitlines()[-1]
            assert str(disk.folder) in line, step
            assert line.endswith("device); free some space or write to another disk"), step
        now = disk.files(leftovers=fault == "full")
        for part in parts:
            is_new = only_files(now, part) == only_files(new, part)
            is_old = only_files(now, part) == only_files(old, part)
            assert is_new or (is_old and result.returncode != 0), step
        if fault == "kill":
            pliant(*command)
            now = disk.files()
            assert not [name for name in now | new if now.get(name, 0) != new.get(name, 0)], step


SINGLE_FILES = {
    "a.pliant": ["export", "--to", "baked"],
    "a.html": ["export", "--to", "web"],
    "a.chibimotion.json": ["export", "--to", "chibimotion", "--clip", "nod"],
    "a.png": ["render"],
    "a.gif": ["render", "--clip", "go"],
    "a.webp": ["render", "--clip", "go"],
    "a.mp4": ["render", "--clip", "go", "--mute"],
}


@each_fault
@pytest.mark.parametrize("name", SINGLE_FILES)
def test_one_file(pliant, disk, versions, mika, name, fault):
    verb, *options = SINGLE_FILES[name]
    source = mika if "chibimotion" in name else versions[1]
    (disk.folder / name).write_text("the old one")
    command = [verb, source, *options, "-o", disk.folder / name, "--force"]
    interrupt(pliant, disk, command, fault, most=1)


# The arguments, the output, and the folder that its files lie in.
SEVERAL_FILES = {
    "godot": (["export", "--to", "godot"], "out", "out"),
    "cutout": (["export", "--to", "cutout"], "out", "out"),
    "renpy": (["export", "--to", "renpy"], "out", "out/game"),
    "sequence": (["render", "--clip", "go"], "%d.png", ""),
    "sheet": (["render"], "a.json", ""),
}


@each_fault
@pytest.mark.parametrize("form", SEVERAL_FILES)
def test_several_files_over_older_ones(pliant, disk, versions, form, fault):
    (verb, *options), output, home = SEVERAL_FILES[form]
    old, new = ([verb, it, *options, "-o", disk.folder / output, "--force"] for it in versions)
    pliant(*old)
    (disk.folder / home / "notes.txt").write_text("mine")
    interrupt(pliant, disk, new, fault, partial(pliant.run, "check", disk.folder / home))


@each_fault
@pytest.mark.parametrize("form", ["character", "godot", "cutout"])
def test_a_new_folder_appears_at_once(pliant, disk, versions, form, fault):
    command = ["export", versions[0], "--to", form, "-o", disk.folder / "out", "--force"]
    interrupt(pliant, disk, command, fault, most=1)


@each_fault
def test_a_character_is_whole_even_before_its_save_is_finished(
    pliant, disk, versions, fault, tmp_path
):
    def look(folder):
        pliant("render", folder, "-o", tmp_path / "look.png", "--force")
        return (tmp_path / "look.png").read_bytes()

    def settle():
        shutil.rmtree(tmp_path / "copy", ignore_errors=True)
        shutil.copytree(out, tmp_path / "copy", ignore=shutil.ignore_patterns(".*"))
        assert look(tmp_path / "copy") in looks
        look(out)

    out, looks = disk.folder / "out", [look(it) for it in versions]
    old, new = (["export", it, "--to", "character", "-o", out, "--force"] for it in versions)
    pliant(*old)
    interrupt(pliant, disk, new, fault, settle, most=5)


@each_fault
def test_rigging_again(pliant, disk, fault, tmp_path):
    out = disk.folder / "out"
    small = Image.open(ROOT / "samples/mika.png").reduce(10)
    small.save(tmp_path / "hero.png")
    command = ["rig", tmp_path / "hero.png", "-o", out, "--offline", "--force"]
    pliant(*command)
    small.transpose(Image.Transpose.FLIP_LEFT_RIGHT).crop((3, 0, 80, 110)).save(command[1])

    interrupt(pliant, disk, command, fault, partial(pliant, "check", out), most=0)


@each_fault
def test_a_package(pliant, disk, versions, fault):
    out = disk.folder / "out"
    old, new = (["export", it, "--to", "web", "-o", out, "--force"] for it in versions)
    pliant(*old)
    interrupt(pliant, disk, new, fault, partial(pliant.run, "check", out), ["out/", "out.zip"], 0)


def test_finishing_a_save_spares_what_was_edited_since(pliant, disk, versions):
    out = disk.folder / "out"
    old, new = (["export", it, "--to", "godot", "-o", out, "--force"] for it in versions)
    pliant(*old)
    pliant(*new, env=os.environ | disk.watched)
    pliant(*old)
    pliant.run(*new, env=os.environ | disk.fault("kill", "rename", disk.calls()["rename"]))
    (out / "hero.tscn").write_text("mine")
    pliant.run("check", out)
    assert (out / "hero.tscn").read_text() == "mine"
    assert disk.files() == disk.files(leftovers=False)


def test_a_save_leaves_another_that_is_under_way_alone(pliant, versions, tmp_path):
    slow = [pliant.path, "render", ROOT / "samples/pip", "--clip", "walk", "--duration", "60"]
    with subprocess.Popen(
        [*slow, "-o", tmp_path / "a.webp", "--report"], stdout=subprocess.PIPE
    ) as process:
        next(line for line in process.stdout if b"Drawing frames" in line)
        process.send_signal(signal.SIGSTOP)
        waiting = list(tmp_path.iterdir())
        pliant("render", versions[0], "-o", tmp_path / "b.png")
        is_left_alone = [path.exists() for path in waiting] == [True]
        process.kill()
    assert is_left_alone
    pliant("render", versions[0], "-o", tmp_path / "c.png")
    assert {path.name for path in tmp_path.iterdir()} == {"b.png", "c.png"}


def answer_or_death(server, send):
    """None if the server was killed meanwhile."""
    try:
        with suppress(ConnectionError, http.client.HTTPException):
            return send(server)
        return None
    finally:
        server.stop()


@each_fault
def test_the_editors_server(pliant, disk, versions, fault, tmp_path):
    out = disk.folder / "hero"
    pliant("export", versions[0], "--to", "character", "-o", out)
    changes = {
        out / "art/body.png": (versions[1] / "body.png").read_bytes(),
        out / "body.png": (versions[1] / "body.png").read_bytes(),
        out / "character.json": (versions[1] / "character.json").read_bytes(),
        out / "sounds/step.wav": None,
    }

    def save(environment):
        server = EditServer(pliant, out, env={"PLIANT_HOME": str(tmp_path / "home")} | environment)
        return answer_or_death(server, lambda it: it.commit(out, changes, it.versions(out)))

    old = disk.files()
    assert save(disk.watched).status == 200
    new = disk.files()
    for step, environment in disk.faults(fault):
        disk.restore(old)
        answer = save(environment)
        if fault == "kill":
            assert answer is None, step
            pliant("check", out)
            assert disk.files() in (old, new), step
        else:
            assert disk.files() == (new if answer.status == 200 else old), step
            assert answer.status == 200 or b"No space left on device); check" in answer.body, step


@each_fault
def test_the_studios_background(pliant, disk, versions, fault):
    old, new = ((it / "body.png").read_bytes() for it in versions)

    def run(send, environment):
        command = [pliant.path, "play", versions[0], "--no-open", "--port", 0]
        disk.log.unlink()
        server = StudioServer(command, {"PLIANT_HOME": str(disk.folder)} | environment)
        disk.log.touch()
        return answer_or_death(server, send)

    def read_and_replace(server):
        before = server.request("/live/background").body
        assert server.post("background", old).status == 204
        return before

    run(read_and_replace, disk.watched)
    for step, environment in list(disk.faults(fault, 1)):
        answer = run(lambda it: it.post("background", new), environment)
        assert (answer is None) == (fault == "kill"), step
        is_saved = answer is not None and answer.status == 204
        assert answer is None or is_saved or b"No space left" in answer.body, step
        assert run(read_and_replace, {}) == (new if is_saved else old), step
        assert disk.files() == disk.files(leftovers=False), step


@each_fault
def test_the_models_download(pliant, disk, fault, tmp_path):
    def fetch(**environment):
        server = EditServer(pliant, env={"PLIANT_HOME": str(tmp_path / "home")} | environment)
        return answer_or_death(
            server, lambda it: (it.request("/model/weights").body, it.messages())
        )

    weights, _ = fetch()  # from the usual cache

    class Hub(SimpleHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(weights)

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, args=[0.01], daemon=True).start()
        own = {
            "PLIANT_CACHE": str(disk.folder),
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
        }
        outcome = fetch(**own, **disk.fault(fault, "write", 1))
        assert not list(disk.folder.rglob("*.safetensors"))
        if fault == "full":
            assert len(outcome[0]) == len(weights)
            assert "free some space" in outcome[1]
        else:
            assert outcome is None
            fetch(**own)
        hub.shutdown()
    sizes = [path.stat().st_size for path in disk.folder.rglob("*") if path.is_file()]
    assert sizes == ([len(weights)] if fault == "kill" else [])
