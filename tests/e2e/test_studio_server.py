"""`pliant play` as a relay between the studio and the pages that show it."""

import contextlib
import http.client
import io
import shutil
import socket
import time
from pathlib import Path
from urllib.parse import quote

import pytest
from PIL import Image
from program import ROOT, TIMEOUT_SECONDS
from studio_server import StudioServer

FIRE = ROOT / "samples/camp/fire"
ACTIONS = {"expression": ["happy", "笑 顔/2+"], "outfit": []}


@pytest.fixture
def start(pliant, tmp_path):
    servers = []

    def start_one(source=FIRE, port=0):
        chosen = [] if port is None else ["--port", port]
        command = [pliant.path, "play", source, "--no-open", *chosen]
        servers.append(StudioServer(command, {"PLIANT_HOME": str(tmp_path / "home")}))
        return servers[-1]

    yield start_one
    for server in servers:
        server.stop()


@pytest.fixture
def fire(tmp_path):
    return Path(shutil.copytree(FIRE, tmp_path / "たき火"))


def until(holds):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def picture(kind):
    file = io.BytesIO()
    Image.new("RGB", (8, 8), "teal").save(file, kind)
    return file.getvalue()


def test_it_serves_the_pages_and_the_character(start, pliant, tmp_path):
    server = start()
    site = ROOT / "build/share/pliant/studio"
    for target, file in {"/": "index.html", "/obs": "obs.html"}.items():
        page = server.request(target)
        assert page.body == (site / file).read_bytes()
        policy = page.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "'unsafe-" not in policy
    assert server.request("/../package/README.txt").status == 400
    assert server.request("/character.json").status == 404
    pliant("export", FIRE, "--to", "baked", "-o", tmp_path / "fire.pliant")
    assert server.request("/live/character").body == (tmp_path / "fire.pliant").read_bytes()


def test_other_sites_can_neither_read_nor_drive_it(start):
    server = start()
    server.post("settings", {"actions": ACTIONS})
    key = server.request("/live/info").json()["key"]
    reader = server.events()
    strangers = [
        {"Origin": "http://pliant.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "cross-site"},
        {"Sec_Fetch_Site": "same-site", "Sec_Fetch_Mode": "navigate"},
        # A name that was rebound to 127.0.0.1.
        {"Host": f"pliant.invalid:{server.port}", "Origin": f"http://pliant.invalid:{server.port}"},
        {"Host": "localhost.invalid"},
    ]
    reads = ["info", "character", "events", "settings", "background"]
    writes = ["pose", "settings", "claim", "background", "clip"]
    for headers in strangers:
        for target in [f"/live/{call}" for call in reads] + ["/api", f"/api/a/b?key={key}"]:
            assert server.request(target, None, **headers).status == 403, (target, headers)
        for target in [f"/live/{call}?studio=one" for call in writes] + ["/api/expression/happy"]:
            assert server.request(target, b"{}", **headers).status == 403, (target, headers)
    server.post("pose", {"own": 1})
    assert [reader.next()[0] for _ in range(3)] == ["info", "settings", "pose"]


def test_other_sites_may_link_to_the_obs_page_and_see_that_it_runs(start):
    server = start()
    assert server.request("/", Sec_Fetch_Site="cross-site", Sec_Fetch_Mode="navigate").status == 403
    for target, site in {"/": "same-site", "/obs": "cross-site"}.items():  # the editor; the loader
        link = server.request(target, Sec_Fetch_Site=site, Sec_Fetch_Mode="navigate")
        assert "frame-ancestors 'none'" in link.headers["Content-Security-Policy"]
        assert link.headers.get_all("Cross-Origin-Resource-Policy") == ["same-origin"]
        assert server.request(target, Sec_Fetch_Site=site).status == 403
    ping = server.request("/ping", Sec_Fetch_Site="cross-site")
    assert ping.status == 204
    assert ping.headers.get_all("Cross-Origin-Resource-Policy") == ["cross-origin"]
    assert "Access-Control-Allow-Origin" not in ping.headers
    assert server.request("/ping", Host="pliant.invalid").status == 403


def test_a_late_reader_gets_the_whole_state_but_no_stale_pose(start):
    server = start()
    server.post("settings", {"zoom": 2})
    server.post("pose", {"n": 1})
    time.sleep(1.1)
    reader = server.events()
    assert reader.next() == ("info", server.request("/live/info").json())
    assert reader.next() == ("settings", {"zoom": 2})
    server.post("pose", b'{"n":\r\n\n2}')
    assert reader.next() == ("pose", {"n": 2})

    def gets_the_kept_pose():
        server.post("pose", {"n": 3})
        late = server.events()
        server.post("claim", b"")
        events = [late.next() for _ in range(3)]
        late.close()
        return events[2] == ("pose", {"n": 3})

    until(gets_the_kept_pose)  # on a slow machine it may have gone stale


def test_one_studio_drives_until_another_takes_over(start):
    server = start()
    reader = server.events()
    assert server.post("pose", {}, "one").status == 204
    assert server.post("pose", {}, "two").status == 409
    assert server.post("settings", {"zoom": 2}, "two").status == 409
    assert server.post("claim", b"", "two").status == 204
    assert reader.next_of("claim") == {"studio": "two"}
    assert server.post("pose", {}, "one").status == 409
    assert server.post("pose", {}, "two").status == 204
    assert server.request("/live/settings").json() == {}


def test_broken_and_oversized_messages_change_nothing(start):
    server = start()
    server.post("settings", {"zoom": 2})
    deep = b'{"actions":' + b"[" * 7000 + b"]" * 7000 + b"}"
    broken = [b"", b"[]", b"{", b'{"a": NaN}', b'{"a":"\xff"}', b"{}\0x", b"\xef\xbb\xbf{}", deep]
    for call, limit in {"pose": 16 << 10, "settings": 256 << 10}.items():
        for body in broken:
            answer = server.post(call, body)
            assert answer.status == 400, body
            assert b"; " in answer.body
        assert server.post(call, b"{}".ljust(limit + 1)).status == 413
    assert server.request("/live/pose", b"{}").status == 400
    assert server.request("/live/settings").json() == {"zoom": 2}
    assert server.post("settings", {"actions": {"a": 1, "b": [2], "c": ["d"]}}).status == 204
    assert server.request("/api").json() == {"c": ["d"]}
    server.assert_it_relays()


def test_a_reader_that_is_behind_skips_poses_and_holds_up_nobody(start):
    server = start()
    slow, quick = server.events(), server.events()
    count = 1500  # far more bytes than the system buffers
    for number in range(count):
        server.post("pose", {"n": number, "filler": "x" * 16000})
        assert quick.next_of("pose")["n"] == number
    numbers = []
    with contextlib.suppress(EOFError, http.client.IncompleteRead):  # it may have been dropped
        while count - 1 not in numbers:
            numbers.append(slow.next_of("pose")["n"])
    assert numbers == sorted(numbers)
    assert 0 < len(numbers) < count


def test_many_readers_all_update_and_dead_ones_make_room(start):
    server = start()
    readers = [server.events() for _ in range(64)]
    assert server.events().response.status == 503
    server.post("pose", {"n": 1})
    for reader in readers:
        assert reader.next_of("pose") == {"n": 1}
    for reader in readers[1:]:
        reader.close()
    until(lambda: server.events().response.status == 200)
    assert server.interrupt() == 0  # with a reader still there


def test_a_stream_deck_reaches_the_studio(start):
    server = start()
    reader = server.events()
    key = server.request("/live/info").json()["key"]
    assert server.request("/api/expression/happy", b"").status == 409
    server.post("settings", {"actions": ACTIONS})
    assert server.request("/api").json() == ACTIONS
    assert server.request("/api/expression/happy", b"").status == 409

    def act(target, body=b""):
        server.post("pose", {})
        return server.request(f"/api/{target}", body)

    assert act("expression/happy").status == 204
    assert reader.next_of("action") == {"kind": "expression", "name": "happy", "to": "toggle"}
    assert act(f"expression/{quote('笑 顔/2+')}?to=off&key={key}", None).status == 204
    assert reader.next_of("action") == {"kind": "expression", "name": "笑 顔/2+", "to": "off"}
    assert act("expression/happy", None).status == 403
    assert act("expression/happy?key=guess", None).status == 403
    assert act("expression/happy?to=maybe").status == 400
    for target, hint in {"expression/hapy": b'"happy"', "face/happy": b'"expression"'}.items():
        answer = act(target)
        assert answer.status == 404
        assert hint in answer.body


def test_the_background_is_one_picture(start):
    server = start()
    assert server.request("/live/background").status == 404
    for kind in ("png", "jpeg", "webp"):
        assert server.post("background", picture(kind)).status == 204
        answer = server.request("/live/background")
        assert (answer.body, answer.headers["Content-Type"]) == (picture(kind), f"image/{kind}")
        assert "sandbox" in answer.headers["Content-Security-Policy"]
    assert server.post("background", b"<svg onload='alert(1)'/>").status == 422
    too_large = server.post("background", picture("png").ljust((32 << 20) + 1))
    assert too_large.status == 413
    assert b"; " in too_large.body
    assert server.request("/live/background").body == picture("webp")


def test_a_restart_keeps_the_settings_outside_the_character(start, fire, tmp_path):
    files = {path: path.stat().st_mtime_ns for path in fire.rglob("*")}
    first = start(fire)
    info = first.request("/live/info").json()
    assert info["name"] == "たき火"
    first.post("background", picture("png"))
    first.post("settings", {"camera": "my device"})
    assert first.interrupt() == 0

    second = start(fire / "character.json", first.port)
    assert second.request("/live/info").json() == info
    assert second.events().next_of("settings") == {"camera": "my device"}
    assert second.request("/live/background").body == picture("png")
    assert start(FIRE).request("/live/settings").json() == {}
    assert {path: path.stat().st_mtime_ns for path in fire.rglob("*")} == files

    second.post("settings", {"zoom": 3})
    [kept] = (tmp_path / "home").rglob("settings.json")
    until(lambda: b"zoom" in kept.read_bytes())  # as a crash would need
    second.stop()
    kept.write_text("{damaged")
    assert start(fire).request("/live/settings").json() == {}


def test_it_runs_where_settings_cannot_be_kept(start, tmp_path):
    (tmp_path / "home").write_text("a file")
    server = start()
    server.post("settings", {"zoom": 2})
    server.assert_it_relays()
    assert server.interrupt() == 0
    assert "the settings will be forgotten" in server.messages()


def test_readers_hear_of_an_edit_a_breakage_and_its_repair(start, fire):
    server = start(fire)
    reader = server.events()
    before = server.request("/live/character").body
    first = reader.next_of("info")
    art = next(fire.glob("art/*.png"))
    Image.new("RGBA", Image.open(art).size, "green").save(art)
    edited = reader.next_of("info")
    assert edited["version"] != first["version"]
    assert server.request("/live/character").body != before

    away = art.rename(fire.parent / "away.png")
    assert reader.next_of("info")["version"] != edited["version"]
    broken = server.request("/live/character")
    assert broken.status == 422
    assert art.name.encode() in broken.body
    away.rename(art)
    assert reader.next_of("info") == edited


def test_a_take_becomes_a_clip_of_the_folder(start, pliant, mika, tmp_path):
    folder = Path(shutil.copytree(mika, tmp_path / "mika"))
    pliant("export", mika, "--to", "chibimotion", "--clip", "nod", "-o", tmp_path / "take.json")
    take = (tmp_path / "take.json").read_bytes()
    server = start(folder)
    before = server.request("/live/info").json()
    assert before["keepsClips"]
    document = (folder / "character.json").read_bytes()
    for target, body in {"name=a": b"{}", "name=a%0Ab": take, "name=%FF": take}.items():
        assert server.request(f"/live/clip?{target}", body).status == 422
    assert (folder / "character.json").read_bytes() == document

    assert server.request("/live/clip?name=nod", take).json() == {"name": "nod#2"}
    assert server.request("/live/info").json()["version"] != before["version"]
    kept = pliant.json("pose", folder, "--clip", "nod#2", "--time", 0.3)
    assert kept == pliant.json("pose", mika, "--motion", tmp_path / "take.json", "--time", 0.3)
    assert kept != pliant.json("pose", mika)
    assert {path.name for path in folder.iterdir()} == {path.name for path in mika.iterdir()}

    pliant("export", FIRE, "--to", "baked", "-o", tmp_path / "fire.pliant")
    baked = start(tmp_path / "fire.pliant")
    assert not baked.request("/live/info").json()["keepsClips"]
    assert baked.request("/live/clip?name=nod", take).status == 422


def test_each_character_keeps_an_address_of_its_own(start, fire):
    first, second = start(FIRE, None), start(fire, None)
    assert first.port == 5510 or "port 5510 is in use by another program" in first.messages()
    assert first.port < second.port < 5600
    assert f'"たき火" has port {second.port}' in second.messages()
    assert first.port != 5510 or 'port 5510 is in use by "fire"' in second.messages()

    again = start(fire, None)
    assert (again.address, again.process.wait()) == (second.address, 0)
    assert "running already" in again.messages()

    first.stop()
    second.stop()  # as in a crash
    alone = start(fire, None)
    assert alone.port == second.port
    alone.assert_it_relays()
    assert alone.interrupt() == 0
    with socket.create_server(("127.0.0.1", alone.port)):
        moved = start(fire, None)
        assert moved.port != alone.port
        assert f"port {alone.port} is in use by another program" in moved.messages()
