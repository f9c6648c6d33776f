"""`pliant render --server`."""

import os
import signal
import socket
import subprocess

import pytest
from program import ROOT
from render_service import ENDLESS, PIP, Service, files_in
from rendering import ffmpeg

CAMP = ROOT / "samples" / "camp"
SOUND = PIP / "sounds" / "step.wav"
WALK = [PIP, "--clip=walk", "--scale=0.1", "--fps=10"]
ENDLESS_WORDS = [f"--{name}={value}" for name, value in ENDLESS.items() if name != "format"]


@pytest.fixture(scope="module")
def service(pliant, tmp_path_factory):
    # One worker has as many threads as a local render, and an encoder's output depends on those.
    folder = tmp_path_factory.mktemp("service")
    with Service(pliant, folder, "--offline", "--workers=1") as running:
        yield running


def contents(folder):
    """Of a video, the checksums of its packets, since its container may have a random id."""
    files = files_in(folder)
    for name in files:
        if name.endswith((".webm", ".mp4")):
            files[name] = ffmpeg("-i", folder / name, "-c", "copy", "-f", "framemd5", "-")
    return files


def assert_same_as_local(pliant, service, folder, output, words):
    for name, extra in ("local", []), ("remote", ["--server", service.address]):
        (folder / name).mkdir()
        pliant("render", *words, "-o", folder / name / output, *extra)
    assert files_in(folder / "local")
    assert contents(folder / "remote") == contents(folder / "local")


@pytest.mark.parametrize(
    ("output", "words"),
    [
        ("a.gif", [*WALK, "--outfit", "cap", "coat", "--prop=lantern", "--flip", "--alive"]),
        ("a.WEBP", [*WALK, "--outline=4,white", "--opacity=.5", "--start=0.2", "--duration=0.3"]),
        ("a.mp4", [*WALK, "--voice", SOUND, "--background", CAMP / "art" / "sky.png"]),
        ("a.webm", [*WALK, "--background=#123", "--mute"]),
        ("step %03d.png", [*WALK, "--no-springs", "--set", "smile=1", "gaze_x=-1"]),
        ("my fox.json", [PIP, "--scale=0.2", "--fps=10", "--page-size=256"]),
        ("a.png", [PIP, "--size=64x48", "--crop=face", "--background", CAMP]),
        ("scene.gif", [CAMP, "--size=64", "--fps=2"]),
        ("picture.png", [PIP / "art" / "head.png"]),
    ],
)
def test_the_result_is_the_local_one(pliant, service, tmp_path, output, words):
    assert_same_as_local(pliant, service, tmp_path, output, words)


def test_a_motion_file_is_played(pliant, service, shared, mika, tmp_path):
    motion = min((shared / "motion").rglob("*.bvh"), key=lambda path: path.stat().st_size)
    words = [mika, "--motion", motion, "--scale=0.05", "--fps=2"]
    assert_same_as_local(pliant, service, tmp_path, "a.gif", words)


def test_warnings_progress_and_errors_come_through(pliant, service, tmp_path):
    remote = ["--server", service.address, "-o", tmp_path / "a.gif"]
    assert 'no outfit "hat"' in pliant.refuses("render", *WALK, "--outfit=hat", *remote)
    assert not list(tmp_path.iterdir())
    said = pliant("render", *WALK, "--set=smile=9", *remote).stderr
    assert "warning: smile goes from 0 to 1" in said
    assert "...\n" in said
    assert "already exists" in pliant.refuses("render", *WALK, *remote)


def test_a_server_that_is_away_busy_or_locked_is_named(pliant, baked_pip, tmp_path):
    render = ["render", *WALK, "-o", tmp_path / "a.gif", "--server"]
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        away = f"127.0.0.1:{unheard.getsockname()[1]}"
        assert f"{away}: the server can't be reached" in pliant.refuses(*render, away)
    with Service(pliant, tmp_path, "--token=sesame", "--workers=1", "--queue=0") as service:
        assert "token" in pliant.refuses(*render, service.address)
        assert "doesn't answer as" in pliant.refuses(*render, service.address + "elsewhere")
        pliant(*render, service.address, env=os.environ | {"PLIANT_TOKEN": "sesame"})
        service.post("/v1/jobs", {"Authorization": "Bearer sesame"}, source=baked_pip, **ENDLESS)
        said = pliant.refuses(*render, service.address, "--token=sesame", "--force")
        assert "busy" in said
        assert "try again in" in said


def start_endless(pliant, service, folder):
    words = [PIP, *ENDLESS_WORDS, "-o", folder / "a.webm", "--server", service.address]
    return subprocess.Popen([pliant.path, "render", *words], stderr=subprocess.PIPE, text=True)


def test_ctrl_c_cancels_the_job_and_leaves_no_file(pliant, service, tmp_path):
    with start_endless(pliant, service, tmp_path) as client:
        processes = service.processes_once_encoding()
        client.send_signal(signal.SIGINT)
    assert client.returncode != 0
    service.wait_until_clean(processes)
    assert not list(tmp_path.iterdir())


def test_a_server_that_stops_midway_leaves_no_file(pliant, tmp_path):
    (folder := tmp_path / "out").mkdir()
    with Service(pliant, tmp_path) as service:
        client = start_endless(pliant, service, folder)
        service.processes_once_encoding()
    assert "went away" in client.communicate()[1]
    assert client.returncode == 1
    assert not list(folder.iterdir())
