"""The scripts and files of renpy-rigging's own description, read where it lies, run in Ren'Py."""

import json
import re
import shutil
import textwrap

import numpy as np
import pytest
from cutout_games import write_json
from PIL import Image
from program import ROOT
from renpy_engine import Game

CODE = re.compile(r"(init |show |rigscene |renderer\.|\$ |# |    )")
COLORS = {"torso": (200, 0, 0), "gun": (0, 0, 200), "barrel": (0, 200, 0), "shirt": (200, 200, 0)}


@pytest.fixture(scope="module")
def document(shared):
    texts = (it.read_text(encoding="utf-8") for it in sorted(shared.glob("spec/*.txt")))
    return next(it for it in texts if it.startswith("renpy-rigging 0.4.0"))


def fragments(document):
    """Each run of paragraphs that are code, but for the trees of folders."""
    found, joins = [], False
    for paragraph in document.split("\n\n"):
        is_code = bool(CODE.match(paragraph)) and (joins or not paragraph.startswith(" "))
        if is_code and joins:
            found[-1] += "\n\n" + paragraph
        elif is_code:
            found.append(paragraph)
        joins = is_code
    return found


def files_in(document):
    """Its examples of JSON, with something in the place of each ellipsis."""
    texts = re.findall(r"^\{$.*?^\}$", document, re.MULTILINE | re.DOTALL)
    part = {"gun": {"image": "parts/gun.png", "parent_joint": "root"}}
    fillings = {"{...}": part, '"frames": [...]': [{"pose": "wave"}], '"sounds": [...]': []}
    for mark, filling in fillings.items():
        texts = [it.replace(mark, mark[:-5] + json.dumps(filling)) for it in texts]
    return [json.loads(it) for it in texts]


def picture(path, name, size=(100, 100)):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGBA", size, COLORS.get(name, (30, 30, 30))).save(path)


def write_assets(folder, document):
    rig, poses, idle, fire, walk, overlays, bindings, gun, scene = files_in(document)
    rig["joints"]["wrist_R"] = {"parent": "chest", "pos": [120, 0]}
    animations = idle | fire | walk | {"walk": walk["walk_and_breathe"]}
    vince = {"rig": rig, "poses": poses, "animations": animations}
    for name, content in (vince | {"overlays": overlays, "attachments": bindings}).items():
        write_json(folder / f"characters/vince/{name}.json", content)
    for name, content in {"rig": gun, "poses": {"firing": {}}, "animations": fire}.items():
        write_json(folder / f"attachments/tommy-gun/{name}.json", content)
    picture(folder / "characters/vince/parts/torso.png", "torso", (260, 270))
    picture(folder / "characters/vince/overlays/broadway-brawlers-shirt/torso.png", "shirt")
    picture(folder / "attachments/tommy-gun/parts/gun.png", "gun")
    shutil.copytree(folder / "characters/vince", folder / "characters/Vince-New")
    for name in ("speakeasy", "street"):
        write_json(folder / f"scenes/{name}/scene.json", scene)
        picture(folder / f"scenes/{name}/parts/speakeasy.png", "wall", (1456, 816))
        picture(folder / f"scenes/{name}/parts/barrel.png", "barrel")
        (folder / f"scenes/{name}/sounds").mkdir()
        shutil.copy(ROOT / "samples/camp/evening.wav", folder / f"scenes/{name}/sounds/jazz.ogg")


def script(found):
    """Each paragraph is followed by a screenshot, named by its last line."""
    inits = [it for it in found if it.startswith("init ")]
    lines = ["label start:"]
    for paragraph in "\n\n".join(it for it in found if it not in inits).split("\n\n"):
        name = re.sub(r"\W+", " ", paragraph.splitlines()[1]).strip()
        if paragraph.splitlines()[1].startswith("renderer."):
            paragraph = "python:\n" + textwrap.indent(paragraph, "    ")
        paragraph += f"\n$ probe.wait(0.1, 0.1)\n$ probe.shot({name!r})"
        lines.append(textwrap.indent(paragraph, "    "))
    lines += ['    $ probe.note("heard", probe.heard)']
    lines += ['    $ probe.note("playing", renpy_rigging.get_playing("rig_scene"))']
    lines += ["    scene street", "    $ probe.wait()"]
    return "\n\n".join([*inits, "\n".join([*lines, '    $ probe.shot("street")\n'])])


def test_every_fragment_runs_as_written(document, tmp_path):
    found = fragments(document)
    starts = re.findall(
        r"^(?:init .*python:|show .*|rigscene .*|renderer\..*|\$ .*)$", document, re.M
    )
    assert len(starts) == 18
    assert all(line in "\n".join(found) for line in starts)
    game = Game(tmp_path / "project", (1456, 816))
    write_assets(game.folder, document)
    game.add_packages("renpy_rigging")
    shutil.move(game.folder / "python-packages", tmp_path / "src")  # where one fragment looks
    game.write("script.rpy", script(found))
    run = game.play()

    def seen(words):
        [file] = run.folder.glob(f"{words}*.png")
        pixels = run.shot(file.stem)
        return {name for name, it in COLORS.items() if np.all(pixels == it, axis=2).sum() > 500}

    assert seen("show expression renderer show_pose") == {"torso"}
    assert seen("show expression renderer play_animation walk") == {"torso"}
    assert seen("renderer add_overlay") == {"shirt"}
    assert seen("renderer remove_overlay") == {"torso"}
    assert seen("renderer play_attachment_animation") == {"torso", "gun"}
    assert seen("renderer remove_attachment") == {"torso"}
    for words in ("scene_mgr show", "rigscene speakeasy", "street"):
        assert seen(words) == {"torso", "gun", "barrel"}
    assert run.notes["heard"] == [["rig_scene", "scenes/speakeasy/sounds/jazz.ogg", True]] * 2
    assert run.notes["playing"] == "scenes/speakeasy/sounds/jazz.ogg"
