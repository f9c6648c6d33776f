"""`pliant export --to web` as a folder and a zip, and the relays that are in it."""

import contextlib
import hashlib
import os
import re
import shutil
import struct
import subprocess
import zipfile
from pathlib import Path

import pytest
from program import ROOT
from studio_server import StudioServer
from wine import Wine, windows_path

FIRE = ROOT / "samples/camp/fire"
PLATFORMS = ROOT / "build/share/pliant/platforms"


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


def tool(*command):
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


@pytest.fixture(scope="module")
def exported(pliant, mika, tmp_path_factory):
    folder = tmp_path_factory.mktemp("author") / "dist" / "ミカ"
    pliant("export", mika, "--to", "web", "-o", folder)
    return folder


@pytest.fixture(scope="module")
def unpacked(exported, tmp_path_factory):
    """By CMake's libarchive, which keeps permissions as the desktops' own tools do."""
    folder = tmp_path_factory.mktemp("streamer") / "配信 用 (new) & more"
    folder.mkdir()
    command = ["cmake", "-E", "tar", "xf", exported.with_suffix(".zip")]
    subprocess.run(command, cwd=folder, check=True, env=os.environ | {"LC_ALL": "C.UTF-8"})
    return folder / "ミカ"


@pytest.fixture
def start():
    servers = []

    def start_one(command, env):
        servers.append(StudioServer([*command, "--port", 0, "--no-open"], env))
        return servers[-1]

    yield start_one
    for server in servers:
        server.stop()


def assert_it_serves(server, package):
    stream = package / "stream"
    info = server.request("/live/info").json()
    assert (info["name"], info["keepsClips"]) == ("mika", False)
    assert server.request("/live/character").body == (stream / "character.pliant").read_bytes()
    assert server.request("/obs").body == (stream / "studio/obs.html").read_bytes()
    for name, content in files_in(stream / "studio").items():
        assert server.request(f"/{name}").body == content
    for target in ("/../character.pliant", "/..%5Ccharacter.pliant", "/C:/windows/win.ini"):
        assert server.request(target).status in (400, 404)
    assert server.request("/live/info", Origin="http://pliant.invalid").status == 403
    server.assert_it_relays()


def test_the_zip_holds_the_folder_with_its_permissions(exported, unpacked):
    assert files_in(unpacked) == files_in(exported)
    for folder in (exported, unpacked):
        programs = {path.name for path in folder.rglob("*.*") if path.stat().st_mode & 0o100}
        assert programs == {"start-linux.sh", "start-macos.command", "pliant-relay.exe"}
        assert [os.access(path, os.X_OK) for path in folder.rglob("pliant-relay")] == [True] * 3
    assert sorted(path.name for path in exported.parent.iterdir()) == ["ミカ", "ミカ.zip"]


def test_its_page_is_the_self_contained_one(exported, pliant, mika, tmp_path):
    pliant("export", mika, "--to", "web", "-o", tmp_path / "one.HTML")
    assert (exported / "index.html").read_bytes() == (tmp_path / "one.HTML").read_bytes()


def test_it_holds_nothing_of_the_authors_but_the_character(exported, mika):
    files = files_in(exported)
    site = files_in(ROOT / "build/share/pliant/studio")
    assert files.keys() == {
        *("index.html", "obs-loader.html", "README.txt", "LICENCES.txt"),
        *("start-linux.sh", "start-macos.command", "start-windows.bat"),
        *("stream/character.pliant", "stream/pliant-package.json"),
        *(f"stream/{system}/pliant-relay" for system in ("linux-x64", "macos-arm64", "macos-x64")),
        "stream/windows-x64/pliant-relay.exe",
        *(f"stream/studio/{name}" for name in site),
    }
    assert not set(files.values()) & set(files_in(mika).values())
    places = [ROOT, mika.parent, exported.parent, os.environ["PLIANT_CACHE"]]
    for name, content in files.items():
        assert not [place for place in places if os.fsencode(place) in content], name


def test_it_has_the_notices_of_all_that_it_ships(exported):
    notices = (exported / "LICENCES.txt").read_text()
    for holder in (
        *("The Pliant authors", "yhirose", "Niels Lohmann", "Google LLC", "LLVM", "mingw-w64"),
        *("Emscripten", "musl", "Jason Miller", "Lucide", "MediaPipe", "Apache License"),
        *("TensorFlow", "OpenCV", "Protocol Buffers", "XNNPACK", "Eigen"),
    ):
        assert holder in notices


def test_the_linux_launcher_needs_nothing(start, unpacked, tmp_path):
    before = files_in(unpacked)
    server = start([unpacked / "start-linux.sh"], {"HOME": str(tmp_path)})
    assert_it_serves(server, unpacked)
    server.post("settings", {"camera": "my device"})
    assert server.interrupt() == 0
    assert files_in(unpacked) == before
    again = start([unpacked / "start-linux.sh"], {"HOME": str(tmp_path)})
    assert again.request("/live/settings").json() == {"camera": "my device"}


def test_a_careless_unpacking_is_mended_or_explained(start, exported, tmp_path):
    zipfile.ZipFile(exported.with_suffix(".zip")).extractall(tmp_path)  # drops the permissions
    launcher = ["/bin/sh", tmp_path / "ミカ/start-linux.sh"]
    start(launcher, {"HOME": str(tmp_path)}).assert_it_relays()
    (tmp_path / "ミカ/stream/character.pliant").unlink()
    for words, status, remedy in [
        ([], 1, "unpack the whole zip"),
        (["--port", "x"], 2, "--port N"),
    ]:
        result = subprocess.run([*launcher, *words], capture_output=True, encoding="utf-8")
        assert result.returncode == status
        assert remedy in result.stderr


def test_the_windows_relay_runs_under_wine(start, unpacked, wine, tmp_path):
    wine = Wine(wine.environment | {"PLIANT_HOME": windows_path(tmp_path / "設定 folder")})
    relay = unpacked / "stream/windows-x64/pliant-relay.exe"
    server = start(wine.command(relay), wine.environment)
    assert_it_serves(server, unpacked)

    taken = wine.run(relay, "--port", server.port, "--no-open")
    assert taken.returncode == 1
    assert f"port {server.port} is already in use" in taken.stderr
    with contextlib.chdir(unpacked):
        # Wine takes the bare name for its command "start".
        second = wine.run("cmd", "/c", r".\start-windows.bat", "--no-open")
    assert second.stdout.strip() == server.address
    assert "running already" in second.stderr

    server.post("settings", {"name": "ミカ"})
    assert server.interrupt() == 0
    assert list((tmp_path / "設定 folder").rglob("settings.json"))
    again = start(wine.command(relay), wine.environment)
    assert again.request("/live/settings").json() == {"name": "ミカ"}


@pytest.mark.parametrize(("platform", "processor"), [("arm64", "ARM64"), ("x64", "X86_64")])
def test_the_macos_builds_need_only_the_system(platform, processor):
    folder = PLATFORMS / f"macos-{platform}"
    for file in (folder / "pliant-relay", folder / "libpliant_player.dylib"):
        headers = tool("llvm-objdump", "--macho", "--private-headers", file)
        assert re.search(rf"MH_MAGIC_64 +{processor}", headers)
        needed = re.findall(r"cmd LC_LOAD_DYLIB\n.*\n +name (\S+)", headers)
        assert needed == ["/usr/lib/libSystem.B.dylib"]
        if platform == "arm64":
            assert_signed(file.read_bytes(), headers)
    assert "_pliant_rig_load" in tool("llvm-objdump", "--macho", "--exports-trie", file)


def assert_signed(program, headers):
    """Apple's processors run a file only if its signature has the hash of each of its pages."""
    start = int(re.search(r"LC_CODE_SIGNATURE\n.*\n +dataoff (\d+)", headers)[1])
    directory = program[program.index(b"\xfa\xde\x0c\x02", start) :]
    flags, hashes, _, _, count, limit, page_bits = struct.unpack_from(">12x6I3xB", directory)
    assert flags & 2, "ad hoc"
    assert limit == start
    size = 1 << page_bits
    pages = [program[:limit][at : at + size] for at in range(0, limit, size)]
    wanted = b"".join(hashlib.sha256(page).digest() for page in pages)
    assert directory[hashes : hashes + 32 * count] == wanted


@pytest.mark.parametrize("name", ["pliant-relay", "libpliant_player.so"])
def test_the_linux_builds_need_only_an_old_c_library(name):
    headers = tool("llvm-objdump", "--private-headers", PLATFORMS / "linux-x64" / name)
    for library in re.findall(r"NEEDED +(\S+)", headers):
        assert re.match(r"lib(c|m|dl|pthread|rt)\.so|ld-linux", library)
    assert max(map(int, re.findall(r"GLIBC_2\.(\d+)", headers))) <= 31
    assert "PATH" not in headers


def test_exporting_again_needs_force_and_keeps_the_users_files(pliant, exported, tmp_path):
    folder = Path(shutil.copytree(exported, tmp_path / "hero"))
    (folder / "notes").mkdir()
    (folder / "notes/todo.txt").write_text("mine")
    (folder / "stream/studio/of-an-older-version.js").touch()
    export = ["export", FIRE, "--to", "web", "-o"]
    assert "--force" in pliant.refuses(*export, folder)
    pliant(*export, tmp_path / "hero.zip", "--force")
    files = files_in(folder)
    assert files.pop("notes/todo.txt") == b"mine"
    assert files.keys() == files_in(exported).keys()
    assert b"fire" in files["stream/pliant-package.json"]
    names = zipfile.ZipFile(tmp_path / "hero.zip").namelist()
    assert sorted(names) == sorted(f"hero/{name}" for name in files)

    shutil.rmtree(folder)
    assert "hero.zip: already exists" in pliant.refuses(*export, folder)
    assert not folder.exists()


@pytest.mark.parametrize("name", ["stream", "start-windows.bat"])
def test_a_folder_that_no_export_made_is_never_replaced(pliant, tmp_path, name):
    (tmp_path / "hero" / name).mkdir(parents=True)
    (tmp_path / "hero" / name / "take.mp4").write_text("mine")
    (tmp_path / "hero/README.txt").write_text("mine too")
    before = files_in(tmp_path)
    refusal = pliant.refuses("export", FIRE, "--to", "web", "-o", tmp_path / "hero", "--force")
    assert "no export made" in refusal
    assert files_in(tmp_path) == before
    assert len(list((tmp_path / "hero").iterdir())) == 2
