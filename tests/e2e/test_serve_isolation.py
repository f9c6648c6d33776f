"""A job of the render API reaches nothing but its own upload."""

import json
import shutil
import socket
import stat
import struct
import zipfile

import pytest
from PIL import Image
from program import ROOT
from render_service import PIP, Service, files_in, zipped


@pytest.fixture(scope="module")
def outside(tmp_path_factory):
    """The host's own files, which lie at ../../private from a job's folder."""
    folder = tmp_path_factory.mktemp("host") / "private"
    shutil.copytree(PIP, folder / "pip")
    Image.new("RGB", (8, 8), "red").save(folder / "secret.png")
    return folder


@pytest.fixture(scope="module")
def service(pliant, outside):
    with Service(pliant, outside.parent, "--offline") as running:
        yield running


def test_zip_entries_stay_in_the_folder(service, outside):
    for name in "../x", "a/../../x", "..\\x", "C:/x", f"{outside}/x", "../../../../private/x":
        assert "leads out" in service.render(zipped({name: "x"})).refusal(422)
    link = zipfile.ZipInfo("picture.png")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    assert "is a link" in service.render(zipped({link: f"{outside}/secret.png"})).refusal(422)
    for entry in f"{outside}/pip", "../../../../private/pip":
        assert "leads out" in service.render(zipped({"a": ""}), entry=entry).refusal(422)
    assert not (outside / "x").exists()


def test_a_zip_file_that_understates_its_size_is_refused(service):
    name, data = zipped({"zeros": bytes(10**6)})
    lying = data.replace(struct.pack("<I", 10**6), struct.pack("<I", 10))
    assert "damaged" in service.render((name, lying)).refusal(422)


def own_format(picture):
    document = json.loads((PIP / "character.json").read_text())
    document["art"][0]["file"] = picture
    return files_in(PIP) | {"character.json": json.dumps(document)}


def scene(picture):
    canvas = {"width": 8, "height": 8}
    document = {"format": "pliant-scene", "version": 1, "canvas": canvas}
    return {"scene.json": json.dumps(document | {"background": {"source": picture}})}


def spine(picture):
    folder, _, name = picture.removesuffix(".png").rpartition("/")
    document = {
        "skeleton": {"spine": "4.2.0", "images": folder or "."},
        "bones": [{"name": "root"}],
        "slots": [{"name": "slot", "bone": "root", "attachment": name}],
        "skins": [{"name": "default", "attachments": {"slot": {name: {"width": 8, "height": 8}}}}],
    }
    return {"hero.json": json.dumps(document)}


def godot(picture):
    return {
        "hero.tscn": "[gd_scene load_steps=2 format=3]\n"
        f'[ext_resource type="Texture2D" path="{picture}" id="1"]\n'
        '[node name="Hero" type="Sprite2D"]\ntexture = ExtResource("1")\n'
    }


@pytest.mark.parametrize("naming", [own_format, scene, spine, godot])
def test_no_format_tells_whether_a_file_outside_exists(service, outside, naming):
    def render(picture, extra):
        return service.render(zipped(naming(picture) | extra), format="png", scale=0.5)

    assert render("in.png", {"in.png": (outside / "secret.png").read_bytes()}).file()
    for folder in outside, "../../../../private":
        there, missing = (render(f"{folder}/{name}.png", {}) for name in ("secret", "absent"))
        assert there.refusal(422).replace("secret", "absent") == missing.refusal(422)
        assert "ermission" not in there.refusal(422)  # it never came to the kernel's wall


def test_a_scene_cannot_place_the_hosts_characters(service, outside):
    files = files_in(ROOT / "samples" / "camp")
    files["scene.json"] = files["scene.json"].replace(b"../pip", bytes(outside / "pip"))
    assert "outside the upload" in service.render(zipped(files), format="png").refusal(422)


def test_a_playlist_is_no_sound(service, outside):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/a.wav"
        sound = outside / "pip" / "sounds" / "step.wav"
        tag = b"ID3\x03\0\0\0\0\0\0"  # which starts an MP3, and which ffmpeg's guessing skips
        for text in (
            f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{address}\n#EXT-X-ENDLIST\n",
            f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{sound}\n#EXT-X-ENDLIST\n",
            "ffconcat version 1.0\nfile ../source/upload.zip/sounds/step.wav\n",
        ):
            for content in text.encode(), tag + text.encode():
                pip = zipped(files_in(PIP))
                video = {"format": "mp4", "clip": "walk", "scale": 0.1, "fps": 5}
                service.render(pip, voice=("voice.m3u8", content), **video).refusal(422)
                noisy = zipped(files_in(PIP) | {"sounds/step.wav": content})
                service.render(noisy, **video).refusal(422)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_the_kernel_holds_a_program_that_gets_past_our_checks(pliant, outside, baked_pip, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        tries = {
            "own": "echo x > mine",
            "secrets": '[[ -n "$PLIANT_TOKEN$HOME" ]]',
            "tcp": f": > /dev/tcp/127.0.0.1/{port}",
            "udp": f": > /dev/udp/127.0.0.1/{port}",
            "read": f": < {outside}/secret.png",
            "write": f": > {outside}/planted",
        }
        lines = [f"({work}) 2>/dev/null && could+=({name})" for name, work in tries.items()]
        stand_in = tmp_path / "bin" / "ffmpeg"
        stand_in.parent.mkdir()
        report = 'echo "could: ${could[*]}." >&2; exit 1'
        stand_in.write_text("\n".join(["#!/bin/bash", *lines, report]))
        stand_in.chmod(0o755)
        env = {"PATH": str(stand_in.parent), "PLIANT_TOKEN": "sesame"}
        with Service(pliant, tmp_path, env=env) as service:
            if not service.health()["landlock"]:
                pytest.skip("the kernel has no Landlock")
            fields = {"source": baked_pip, "format": "mp4", "scale": 0.1, "mute": "true"}
            answer = service.post("/v1/render", {"Authorization": "Bearer sesame"}, **fields)
    assert "could: own." in answer.refusal(422)
