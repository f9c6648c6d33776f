"""The render API: results, jobs, limits, who may call it, and its description."""

import email
import io
import json
import os
import re
import signal
import socket
import subprocess
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from PIL import Image
from program import ROOT
from render_service import (
    ENDLESS,
    FORM_TYPE,
    PIP,
    Service,
    descendants,
    files_in,
    form_body,
    is_running,
    wait_until,
    zipped,
)

SMALL = {"clip": "walk", "scale": 0.1, "fps": 10}
SMALL_WORDS = [f"--{name}={value}" for name, value in SMALL.items()]


@pytest.fixture(scope="module")
def service(pliant, tmp_path_factory):
    with Service(pliant, tmp_path_factory.mktemp("service"), "--offline") as running:
        yield running


@pytest.fixture(scope="module")
def small_mika(tmp_path_factory):
    path = tmp_path_factory.mktemp("picture") / "hero.png"
    Image.open(ROOT / "samples" / "mika.png").reduce(5).save(path)
    return path


def test_baked_and_zipped_characters_give_what_render_does(pliant, service, baked_pip, tmp_path):
    dress = ["--outfit", "cap", "coat", "--set", "head_roll=-7.5", "--alive"]
    pliant("render", PIP, *SMALL_WORDS, *dress, "-o", tmp_path / "local.gif")
    litter = {"__MACOSX/._pip": "", ".DS_Store": ""}
    windows = {name.replace("/", "\\"): data for name, data in files_in(PIP, "pip/").items()}
    for source in baked_pip, *map(zipped, [files_in(PIP), files_in(PIP, "a/b/") | litter, windows]):
        fields = {"outfit": ["cap", "coat"], "set": "head_roll=-7.5", "alive": "true"}
        answer = service.render(source, flip="false", name="héros 1", **SMALL, **fields)
        assert answer.file() == (tmp_path / "local.gif").read_bytes()
    assert "filename*=UTF-8''h%C3%A9ros%201.gif" in answer.headers["Content-Disposition"]


def test_a_zip_file_of_several_gives_its_scene_or_its_entry(pliant, service, tmp_path):
    camp = ROOT / "samples" / "camp"
    pliant("render", camp, "--scale=0.1", "-o", tmp_path / "camp.png")
    pliant("render", PIP, "--scale=0.1", "--background", camp, "-o", tmp_path / "pip.png")
    both = zipped(files_in(PIP, "pip/") | files_in(camp, "camp/"))
    still = {"format": "png", "scale": 0.1}
    assert service.render(both, **still).file() == (tmp_path / "camp.png").read_bytes()
    answer = service.render(both, entry="pip", background_file=both, **still)
    assert answer.file() == (tmp_path / "pip.png").read_bytes()
    twins = zipped(files_in(PIP, "one/") | files_in(PIP, "other/"))
    assert "field entry" in service.render(twins).refusal(422)


def test_a_cut_out_character_is_drawn_with_its_attachments(pliant, service, tmp_path):
    pliant("export", PIP, "--to=cutout", "-o", tmp_path / "pip")
    pliant("render", tmp_path / "pip", *SMALL_WORDS, "--prop=lantern", "-o", tmp_path / "a.gif")
    answer = service.render(zipped(files_in(tmp_path / "pip")), prop="lantern", **SMALL)
    assert answer.file() == (tmp_path / "a.gif").read_bytes()


def test_a_zip_file_holds_more_frames_than_a_job_may_open(service, baked_pip):
    answer = service.render(baked_pip, format="frames", clip="walk", duration=12, size=8)
    names = zipfile.ZipFile(io.BytesIO(answer.file())).namelist()
    assert names == [f"frame_{number:04}.png" for number in range(1, 301)]


def test_a_picture_is_rigged_first(pliant, service, small_mika, tmp_path):
    pliant("rig", small_mika, "-o", tmp_path / "hero", "--offline")
    pliant("render", tmp_path / "hero", "--clip=nod", "--fps=5", "-o", tmp_path / "local.gif")
    answer = service.render(small_mika, clip="nod", fps=5)
    assert answer.file() == (tmp_path / "local.gif").read_bytes()


def test_weights_are_asked_for_once_and_not_needed(pliant, small_mika, tmp_path):
    asked = []

    class EmptyHub(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), EmptyHub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        env = {"PLIANT_CACHE": str(tmp_path), "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}"}
        with Service(pliant, tmp_path, env=env | {"no_proxy": "*"}) as service:
            for _ in range(2):
                answer = service.render(small_mika, format="png")
                assert answer.file().startswith(b"\x89PNG")
                assert "built-in planner" in json.loads(answer.headers["Pliant-Warnings"])[0]
        hub.shutdown()
    assert len(asked) == 1


def test_a_sandboxed_job_rigs_with_the_learned_planner(pliant, small_mika, tmp_path):
    assert "built-in" not in pliant("rig", small_mika, "-o", tmp_path / "hero").stderr
    pose = ["--clip=wave", "--time=0.7"]
    pliant("render", tmp_path / "hero", *pose, "-o", tmp_path / "local.png")
    with Service(pliant, tmp_path) as service:
        answer = service.render(small_mika, format="png", clip="wave", time=0.7)
    assert answer.file() == (tmp_path / "local.png").read_bytes()


def test_a_job_is_followed_fetched_and_deleted(service, baked_pip):
    job = service.start(baked_pip, format="sheet", name="fox", set="smile=9", **SMALL)
    state = service.finish(job)
    assert (state["state"], state["fraction"]) == ("done", 1)
    assert "smile" in state["warnings"][0]
    sheet = service.request("GET", job + "/result").file()
    assert state["result"] == {"name": "fox.zip", "media_type": "application/zip"} | {
        "bytes": len(sheet)
    }
    assert zipfile.ZipFile(io.BytesIO(sheet)).namelist() == ["fox.json", "fox.png"]
    assert service.request("DELETE", job).status == 204
    for method, path in ("GET", job), ("GET", job + "/result"), ("DELETE", job):
        service.request(method, path).refusal(404)


def test_a_failed_job_says_why(service, baked_pip):
    job = service.start(baked_pip, clip="dance")
    error = service.finish(job)["error"]
    assert error["cause"] == 'source/pip.pliant: there is no clip "dance"'
    assert "walk" in error["remedy"]
    assert "dance" in service.request("GET", job + "/result").refusal(422)


def test_one_request_can_bring_progress_too(service, baked_pip):
    answer = service.post("/v1/render", {"Accept": "multipart/mixed"}, source=baked_pip, **SMALL)
    head = f"Content-Type: {answer.headers['Content-Type']}\r\n\r\n".encode()
    *reports, result = email.message_from_bytes(head + answer.body).get_payload()
    assert json.loads(reports[-1].get_payload())["state"] == "done"
    assert result.get_payload(decode=True) == service.render(baked_pip, **SMALL).file()


def test_cancelling_or_hanging_up_ends_a_job_and_its_ffmpeg(service, baked_pip):
    job = service.start(baked_pip, **ENDLESS)
    processes = service.processes_once_encoding()
    wait_until(lambda: 0 < service.request("GET", job).json()["fraction"] < 1)
    service.request("GET", job + "/result").refusal(409)
    service.request("DELETE", job)
    service.wait_until_clean(processes)

    body = form_body(source=baked_pip, **ENDLESS)
    with service.open_post(len(body), body):
        processes = service.processes_once_encoding()
    service.wait_until_clean(processes)


def test_a_full_queue_answers_429_and_ctrl_c_leaves_nothing(pliant, baked_pip, tmp_path):
    with Service(pliant, tmp_path, "--workers=1", "--queue=1") as service:
        half_sent = service.open_post(10**6, form_body(source=baked_pip)[:5000])
        _, waiting = (service.start(baked_pip, **ENDLESS) for _ in range(2))
        processes = service.processes_once_encoding()
        assert service.request("GET", waiting).json()["state"] == "queued"
        assert (service.health()["running"], service.health()["queued"]) == (1, 1)
        answer = service.render(baked_pip)
        assert "queue is full" in answer.refusal(429)
        assert int(answer.headers["Retry-After"]) >= 1
        service.request("DELETE", waiting)
        service.start(baked_pip)
    half_sent.close()
    service.wait_until_clean(processes)


def test_a_killed_services_jobs_end_and_the_next_removes_their_files(pliant, baked_pip, tmp_path):
    killed = Service(pliant, tmp_path)
    with killed.process:
        killed.start(baked_pip, **ENDLESS)
        processes = killed.processes_once_encoding()
        [folder] = killed.temporary.iterdir()
        with Service(pliant, tmp_path / "neighbour", env={"TMPDIR": str(killed.temporary)}):
            assert (folder / "source").is_dir()
        killed.process.kill()
    wait_until(lambda: not any(map(is_running, processes)))
    (killed.temporary / "another's").mkdir()
    with Service(pliant, tmp_path / "next", env={"TMPDIR": str(killed.temporary)}):
        assert [path.name for path in killed.temporary.iterdir()] == ["another's"]


def test_a_job_that_crashes_fails_alone(service, baked_pip):
    job = service.start(baked_pip, **ENDLESS)
    processes = service.processes_once_encoding()
    [worker] = (k for k, name in descendants(service.process.pid).items() if name == "pliant-job")
    os.kill(worker, signal.SIGSEGV)
    assert "crashed" in service.finish(job)["error"]["cause"]
    service.wait_until_clean(processes)
    service.render(baked_pip, **SMALL).file()


def test_time_runs_out_for_a_job_and_for_a_result(pliant, baked_pip, tmp_path):
    with Service(pliant, tmp_path, "--max-seconds=1", "--keep=1") as service:
        job = service.start(baked_pip, **ENDLESS)
        assert "limit of 1 s" in service.finish(job)["error"]["cause"]
        service.wait_until_clean()
        wait_until(lambda: service.request("GET", job).status == 404)


def test_each_limit_is_stated_and_enforced(pliant, baked_pip, tmp_path):
    limits = "upload=2", "unpacked=1", "pixels=1000000", "frames=200", "result=1", "disk=3"
    with Service(pliant, tmp_path, "--offline", *(f"--max-{each}" for each in limits)) as service:
        assert service.health()["limits"]["frames"] == 200

        # The answer comes with no body sent, and a client that asks first is not told to go on.
        for extra in "", "Expect: 100-continue\r\n":
            with service.open_post(10**10, extra=extra) as connection:
                assert connection.recv(12) == b"HTTP/1.1 413"
        unannounced = iter([form_body(source=("big", bytes(3 * 10**6)))])
        answer = service.request("POST", "/v1/render", unannounced, Content_Type=FORM_TYPE)
        assert "2 MB" in answer.refusal(413)

        assert "1 MB" in service.render(zipped({"zeros": bytes(2 * 10**6)})).refusal(422)
        assert "1 MB" in service.render(zipped({str(n): "" for n in range(500)})).refusal(422)
        Image.new("1", (1001, 1000)).save(tmp_path / "wide.png")
        assert "1001 x 1000" in service.render(tmp_path / "wide.png").refusal(422)
        assert "1000000" in service.render(baked_pip, format="png", scale=4).refusal(422)
        assert "200" in service.render(baked_pip, duration=9, fps=25, scale=0.1).refusal(422)
        assert "1 MB" in service.render(baked_pip, format="frames", duration=7).refusal(422)

        service.wait_until_clean()
        kept = [service.start(baked_pip, **SMALL) for _ in range(3)]
        assert "no room" in service.render(baked_pip).refusal(429)
        service.request("DELETE", kept[0])
        wait_until(lambda: service.render(baked_pip, **SMALL).status == 200)


def test_a_job_that_wants_too_much_memory_fails_alone(pliant, baked_pip, tmp_path):
    # So many workers leave a job one thread, whatever the machine.
    with Service(pliant, tmp_path, "--max-memory=100", "--workers=256") as service:
        assert "100 MB of memory" in service.render(baked_pip, format="png", scale=13).refusal(422)
        service.render(baked_pip, **SMALL).file()


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"clpi": "walk"}, "clip"),
        ({"output": "x.png"}, "no field"),
        ({"max_frames": 10**6}, "no field"),
        ({"clip": ["walk", "run"]}, "twice"),
        ({"clip": ""}, "can't be"),
        ({"clip": "a\nb"}, "can't be"),
        ({"clip": "x" * 5000}, "at most 200"),
        ({"outfit": ["cap"] * 300}, "256"),
        ({"scale": "nan"}, "number"),
        ({"page_size": 1.5}, "whole number"),
        ({"alive": "yes"}, "true or false"),
        ({"format": "avi"}, "no format"),
        ({"background": "source"}, "#rrggbb"),
        ({"background": "../x.png"}, "can't be"),
        ({"name": "../x"}, "can't be"),
    ],
)
def test_wrong_fields_are_refused(service, fields, words):
    assert words in service.render(("x", b"x"), **fields).refusal(400)


def test_values_and_file_names_never_become_options(service, baked_pip):
    for fields in {"clip": "--help"}, {"outfit": ["cap", "--help"]}, {"pose": "-o x.png"}:
        assert "there is no" in service.render(baked_pip, **fields).refusal(422)
    for name in "--help", "../../up.pliant", "..", "", "x" * 300:
        service.render((name, baked_pip.read_bytes()), **SMALL).file()


def test_what_is_no_form_or_no_route_is_refused(service, baked_pip):
    def post(body, path="/v1/render", kind=FORM_TYPE):
        return service.request("POST", path, body, Content_Type=kind)

    whole = form_body(source=baked_pip)
    post(b"{}", kind="application/json").refusal(415)
    assert "no source" in post(form_body(clip="walk")).refusal(400)
    assert "cut short" in post(whole[:-100]).refusal(400)
    assert "damaged" in post(bytes(10**6)).refusal(400)
    assert "query" in post(whole, "/v1/render?clip=walk").refusal(400)
    service.send("GET", "/v2/render").refusal(404)
    answer = service.send("PUT", "/v1/jobs/1", whole)
    answer.refusal(405)
    assert answer.headers["Allow"] == "GET, DELETE"
    with socket.create_connection(("127.0.0.1", service.port)) as connection:
        connection.sendall(b"hello\r\n\r\n")
        assert b'"remedy"' in connection.makefile("rb").read()


def test_without_a_token_it_is_for_this_machines_programs(pliant, service, baked_pip):
    for headers in (
        {"Origin": "https://site.example"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Host": "rebound.example"},
    ):
        service.post("/v1/render", headers, source=baked_pip).refusal(403)
        service.request("GET", "/health", **headers).refusal(403)
    assert "in use" in pliant.refuses("serve", "--port", service.port)


def test_another_address_needs_both_host_and_token(pliant, service, tmp_path):
    assert service.listening_at() == ["127.0.0.1"]
    with Service(pliant, tmp_path / "token", "--token=sesame") as guarded:
        assert guarded.listening_at() == ["127.0.0.1"]
    for empty in [], ["--token", ""]:
        assert "needs a token" in pliant.refuses("serve", "--port=0", "--host=127.0.0.2", *empty)
    with Service(pliant, tmp_path / "both", "--host=127.0.0.2", "--token=sesame") as hosted:
        assert hosted.listening_at() == ["127.0.0.2"]
        hosted.request("GET", "/v1/jobs/1").refusal(401)


def test_a_token_guards_all_but_health_and_the_description(pliant, baked_pip, tmp_path):
    with Service(pliant, tmp_path, env={"PLIANT_TOKEN": "sesame"}) as service:
        assert service.health()["status"] == "ok"
        for wrong in "", "Bearer ", "Bearer sesam", "Bearer sesame1", "sesame", "Basic sesame":
            service.post("/v1/jobs", {"Authorization": wrong}, source=baked_pip).refusal(401)
        service.request("GET", "/v1/jobs/1").refusal(401)
        page = {"Authorization": "Bearer sesame", "Origin": "https://site.example", "Host": "api"}
        answer = service.post("/v1/render", page, source=baked_pip, **SMALL)
        assert answer.file()
        assert answer.headers["Access-Control-Allow-Origin"] == "*"


def test_without_ffmpeg_it_says_how_to_get_it(pliant, baked_pip, tmp_path):
    with Service(pliant, tmp_path, env={"PATH": str(tmp_path)}) as service:
        assert "mp4" not in service.health()["formats"]
        assert "ffmpeg.org" in service.render(baked_pip, format="mp4").refusal(422)
        service.render(baked_pip, format="webp", **SMALL).file()


def test_the_description_has_every_route_and_every_option_of_render(pliant, service):
    for path, operations in service.description["paths"].items():
        allowed = service.send("PATCH", path.replace("{id}", "1")).headers["Allow"]
        assert set(allowed.lower().split(", ")) == set(operations) - {"parameters"}
    routed = re.findall(
        r'\{"[A-Z]+", "(/[^"]*)"', (ROOT / "src/service/http/routes.cpp").read_text()
    )
    assert set(routed) == set(service.description["paths"])

    fields = service.description["components"]["schemas"]["Form"]["properties"]
    options = set(re.findall(r"^ +(?:-\w, +)?--([\w-]+)", pliant("render", "-h").stdout, re.M))
    assert options - set(fields) == {"help", "output", "force", "server", "token"}
    assert set(fields) - options == {"source", "entry", "format", "name", "background-file"}
    manual = (ROOT / "docs" / "render-api.md").read_text()
    assert [name for name in fields if f"`{name}`" not in manual] == []
    for flag, usual in re.findall(r"(--[\w-]+) N \[(\d+)\]", pliant("serve", "-h").stdout):
        assert f"| `{flag}` | {int(usual):,} |" in manual


def test_the_manuals_examples_work(pliant, service, small_mika, tmp_path):
    (tmp_path / "pip").symlink_to(PIP)
    (tmp_path / "hero.png").symlink_to(small_mika)
    (tmp_path / "line.wav").symlink_to(PIP / "sounds" / "step.wav")
    manual = (ROOT / "docs" / "render-api.md").read_text().partition("## Hosting")[0]
    script = "".join(re.findall(r"```sh\n(.*?)```", manual, re.S))
    folders = [pliant.path.parent, Path(sys.executable).parent, os.environ["PATH"]]
    subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script.replace(":8750", f":{service.port}")],
        cwd=tmp_path,
        env=os.environ | {"PATH": ":".join(map(str, folders)), "no_proxy": "*"},
        check=True,
    )
    assert Image.open(tmp_path / "nod.gif").n_frames > 1
    assert Image.open(tmp_path / "walk.webp").n_frames > 1
    assert b"mp4a" in (tmp_path / "talk.mp4").read_bytes()
    assert "pip.json" in zipfile.ZipFile(tmp_path / "sheet.zip").namelist()
