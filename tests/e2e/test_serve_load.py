"""The render API among many clients, some of them broken or slow."""

import contextlib
import io
import socket
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image
from program import TIMEOUT_SECONDS
from render_service import FORM_TYPE, Service, form_body, zipped

CLIENTS = 50
MEGABYTE = 10**6


def tiny_character(number):
    """A square that slides, in a colour of its own, so that results can't be mixed up unseen."""
    art = io.BytesIO()
    Image.new("RGB", (8, 8), (5 * number, 255 - 5 * number, 99)).save(art, "PNG")
    document = """{
      "format": "pliant-character", "version": 1, "canvas": {"width": 16, "height": 16},
      "bones": [{"id": "root"}], "parts": [{"id": "square"}],
      "art": [{"id": "square", "file": "square.png"}],
      "geometries": [{"id": "quad", "triangles": [[0, 1, 2], [0, 2, 3]], "vertices": [
        {"x": 0, "y": 0, "weights": {"root": 1}}, {"x": 8, "y": 0, "weights": {"root": 1}},
        {"x": 8, "y": 8, "weights": {"root": 1}}, {"x": 0, "y": 8, "weights": {"root": 1}}]}],
      "meshes": [{"part": "square", "geometry": "quad", "art": "square"}],
      "clips": [{"name": "idle", "duration": 0.4, "loop": "loop", "tracks": [{"target": "root",
        "property": "x", "keys": [{"time": 0, "value": 0}, {"time": 0.4, "value": 8}]}]}]}"""
    return {"character.json": document.encode(), "square.png": art.getvalue()}


def bad_uploads():
    """Each with the status that it should get."""
    good = tiny_character(0)
    oversized = form_body(source=("big.png", bytes(20 * MEGABYTE)))
    forms = [
        ("cut.zip", zipped(good)[1][:200]),
        ("cut.png", good["square.png"][:40]),
        ("noise.pliant", bytes(range(256)) * 99),
        zipped({"zeros": bytes(20 * MEGABYTE)}),
        zipped(good | {"../up": b""}),
        zipped(good | {"character.json": b"[" * 10**5}),
    ]
    return [
        (lambda: oversized, 413),
        (lambda: iter([oversized]), 413),  # with no length announced
        (lambda: bytes(3 * MEGABYTE), 400),
        (lambda: form_body(source=zipped(good))[:-30], 400),
        *((lambda source=source: form_body(source=source), 422) for source in forms),
    ]


@pytest.mark.parametrize("rounds", [4, pytest.param(60, marks=pytest.mark.soak)])
def test_fifty_clients_each_get_a_right_result_or_a_clear_refusal(pliant, tmp_path, rounds):
    bad = bad_uploads()
    assert len(bad) == CLIENTS // 5
    expected = {}
    for number in range(len(bad), CLIENTS):
        (folder := tmp_path / str(number)).mkdir()
        for name, content in tiny_character(number).items():
            (folder / name).write_bytes(content)
        pliant("render", folder, "-o", folder / "local.gif")
        expected[number] = (folder / "local.gif").read_bytes()
    assert len(set(expected.values())) == len(expected)

    statuses = []
    together = threading.Barrier(CLIENTS)

    def post(path, make_body):
        while True:
            answer = service.request("POST", path, make_body(), Content_Type=FORM_TYPE)
            statuses.append(answer.status)
            if answer.status != 429:
                return answer
            time.sleep(int(answer.headers["Retry-After"]))

    def client(number):
        together.wait(TIMEOUT_SECONDS)
        for turn in range(rounds):
            if number < len(bad):
                make_body, status = bad[(number + turn) % len(bad)]
                post("/v1/render", make_body).refusal(status)
                continue
            is_job = (number + turn) % 4 == 0
            body = form_body(source=zipped(tiny_character(number)))
            answer = post("/v1/jobs" if is_job else "/v1/render", lambda body=body: body)
            if is_job:
                job = "/v1/jobs/" + answer.json()["id"]
                service.finish(job, pause=0.3)
                answer = service.request("GET", job + "/result")
                service.request("DELETE", job)
            assert answer.file() == expected[number]

    limits = "--offline", "--max-upload=8", "--max-unpacked=8"
    with Service(pliant, tmp_path, *limits) as service, ThreadPoolExecutor(CLIENTS) as pool:
        at_rest = service.peak_memory()
        list(pool.map(client, range(CLIENTS)))
        service.wait_until_clean()
        peak = service.peak_memory()
    print(dict(Counter(statuses)), f"{at_rest / MEGABYTE:.0f} MB, then {peak / MEGABYTE:.0f} MB")
    assert peak - at_rest < 20 * MEGABYTE  # which one oversized upload would take


def test_slow_clients_keep_no_one_out(pliant, tmp_path):
    source = zipped(tiny_character(0))
    with Service(pliant, tmp_path, "--queue=0") as service, contextlib.ExitStack() as stack:
        # More than it holds at once: some say nothing, and the rest stall within a file.
        for _ in range(200):
            stack.enter_context(socket.create_connection(("127.0.0.1", service.port)))
            last = stack.enter_context(service.open_post(10**6, form_body(source=source)[:300]))
        service.render(source).file()
        assert service.health()["status"] == "ok"
        assert last.recv(12) == b"HTTP/1.1 408"
        service.wait_until_clean()
