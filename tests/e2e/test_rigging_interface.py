"""renpy_rigging outside Ren'Py, against PyPI's 0.4.0: its names and its data classes."""

import dataclasses
import enum
import importlib
import inspect
import json
import pickle
import random
import shutil
import subprocess
from functools import partial

import pytest
from cutout_games import ANIMATIONS, POSES, Game, read_json, write_json
from cutout_reference import reference
from PIL import Image
from program import ROOT

import renpy_rigging as ours

MODULES = "animation attachment audio io math2d overlay pose render rig scene".split()  # noqa: SIM905


@pytest.fixture(scope="module")
def theirs():
    return reference().package


@pytest.fixture
def clock(monkeypatch):
    """Sets the time for both packages."""
    monkeypatch.setattr(ours._engine, "now", lambda: reference().now)
    return partial(setattr, reference(), "now")


def plain(value):
    """The same for like objects of the two packages."""
    if dataclasses.is_dataclass(value):
        fields = {it.name: getattr(value, it.name) for it in dataclasses.fields(value)}
        return {"class": type(value).__name__} | plain(fields)
    if isinstance(value, dict):
        return {key: plain(it) for key, it in value.items()}
    if isinstance(value, list | tuple):
        return [plain(it) for it in value]
    if isinstance(value, float):
        return round(value, 7)
    return value.value if isinstance(value, enum.Enum) else value


def public(holder):
    return [name for name in dir(holder) if not name.startswith("_")]


def parameters(function):
    """A dataclass's factories are compared by what they make, elsewhere."""
    listed = inspect.signature(function).parameters.values()
    return [(it.name, it.kind, repr(plain(it.default))) for it in listed]


def compare_classes(their_class, our_class):
    operators = [it for it in vars(their_class) if it.startswith("__") and it != "__post_init__"]
    operators = [it for it in operators if inspect.isfunction(vars(their_class)[it])]
    for name in (*public(their_class), *operators):
        wanted = inspect.getattr_static(their_class, name)
        if dataclasses.is_dataclass(their_class) and name in their_class.__dataclass_fields__:
            continue
        found = inspect.getattr_static(our_class, name)
        if isinstance(wanted, property):
            assert hasattr(found, "__get__"), name
            assert not inspect.isfunction(found), name
            assert not wanted.fset or getattr(found, "fset", True), name
        elif isinstance(wanted, classmethod) or inspect.isfunction(wanted):
            assert type(found) is type(wanted), name
            assert parameters(getattr(our_class, name)) == parameters(getattr(their_class, name))
        else:
            assert plain(getattr(our_class, name)) == plain(getattr(their_class, name)), name


@pytest.mark.parametrize("name", ["", *MODULES])
def test_every_public_name_and_signature_is_there(theirs, name):
    their_module = getattr(theirs, name) if name else theirs
    our_module = importlib.import_module(f"renpy_rigging.{name}" if name else "renpy_rigging")
    compared = 0
    for key in public(their_module):
        wanted = getattr(their_module, key)
        if isinstance(wanted, str | int) and key not in ("TYPE_CHECKING", "RENPY_AVAILABLE"):
            assert getattr(our_module, key) == wanted
        elif inspect.ismodule(wanted) and wanted.__name__.startswith(theirs.__name__):
            assert inspect.ismodule(getattr(our_module, key))
        elif not getattr(wanted, "__module__", "").startswith(theirs.__name__):
            continue  # one of Python's or Ren'Py's, which it imports
        elif inspect.isclass(wanted):
            compare_classes(wanted, getattr(our_module, key))
        else:
            assert parameters(getattr(our_module, key)) == parameters(wanted), key
        compared += 1
    assert compared
    assert set(theirs.__all__) <= set(ours.__all__)
    assert ours.__version__ == theirs.__version__


def test_records_have_the_same_defaults(theirs):
    kinds = [it for it in theirs.__all__ if dataclasses.is_dataclass(getattr(theirs, it))]
    for kind in (*kinds, "BorderConfig"):
        listed = inspect.signature(getattr(theirs, kind)).parameters.values()
        needed = ["x" for it in listed if it.default is it.empty]
        their_record, our_record = (getattr(it, kind)(*needed) for it in (theirs, ours))
        assert plain(our_record) == plain(their_record)
        assert repr(our_record).replace(".0", "") == repr(their_record).replace(".0", "")


def test_objects_have_the_same_attributes(theirs, tmp_path):
    game = Game(0, tmp_path)

    def objects(package):
        renderer = package.RigRenderer.from_directory(str(game.hero))
        return [
            renderer,
            renderer.add_attachment("gun"),
            package.RigDisplayable(renderer.rig),
            package.RigAssets.load(str(game.hero)),
            package.AnimationPlayer(renderer.animations.get("list"), renderer.poses),
            package.SceneRenderer.from_directory(str(game.scene)),
        ]

    for their_object, our_object in zip(objects(theirs), objects(ours), strict=True):
        for name in (it for it in vars(their_object) if not it.startswith("_")):
            assert plain(getattr(our_object, name)) == plain(getattr(their_object, name)), name


@pytest.mark.parametrize("seed", range(8))
def test_files_are_read_and_written_alike(theirs, tmp_path, seed):
    game = Game(seed, tmp_path / "game")
    step = {"target": "Still", "action": "set_pose", "params": {"pose": "p1"}, "ms": 5}
    actions = {"a": {"tracks": [{"steps": [step, step | {"wait": True}]}, {}]}}
    write_json(
        game.scene / "scene.json", read_json(game.scene / "scene.json") | {"actions": actions}
    )
    border = {"enabled": True, "color": "#ff8001"}
    write_json(game.hero / "rig.json", read_json(game.hero / "rig.json") | {"border": border})

    def results(package, out):
        folders = game.hero, game.folder / "attachments" / "gun"
        assets = [package.RigAssets.load(str(it)) for it in folders]
        scene = package.load_scene("scene.json", str(game.scene))
        for index, it in enumerate(assets):
            it.save(str(index), str(out))
        package.save_scene(scene, str(out / "scene.json"))
        return [
            [vars(it) for it in assets],
            scene,
            [scene.get_sorted_items(), scene.get_sorted_characters("foreground")],
            {str(it.relative_to(out)): read_json(it) for it in out.rglob("*.json")},
            package.list_scenes("scenes", str(game.folder)),
            package.list_attachments(str(game.folder / "attachments")),
            package.list_attachments(str(game.folder / "characters")),
        ]

    assert plain(results(ours, tmp_path / "ours")) == plain(results(theirs, tmp_path / "theirs"))


@pytest.mark.parametrize("seed", range(4))
def test_the_mathematics_agree(theirs, seed):
    def results(package):
        chance, maths = random.Random(seed), package.math2d
        a, b, c, d, e, f = (package.Vec2(*(chance.uniform(-9, 9) for _ in "xy")) for _ in range(6))
        turn, other, t = chance.uniform(-720, 720), chance.uniform(-720, 720), chance.random()
        one, two = package.Transform2D(a, turn, b, c), package.Transform2D(d, other, e, f)
        return [
            [a + b, a - b, a * t, t * a, a / t, -a, a.length, a.length_squared, a.normalized()],
            [a.dot(b), a.cross(b), a.rotated(turn), a.lerp(b, t), a.to_int_tuple()],
            [one.transform_point(d), one.inverse_transform_point(d)],
            [one.compose(two), one.lerp(two, t), maths.lerp_angle(turn, other, t)],
            [maths.ease_in(t), maths.ease_out(t), maths.ease_in_out(t), maths.ease_in_out(1 - t)],
            [maths.point_in_rect(a, b, c), maths.distance(a, b), maths.angle_between(a, b)],
            maths.clamp(turn, -100, 100),
        ]

    assert plain(results(ours)) == plain(results(theirs))


@pytest.mark.parametrize("seed", range(8))
def test_the_arithmetic_of_poses_agrees(theirs, tmp_path, seed):
    game = Game(seed, tmp_path)

    def results(package):
        chance, assets = random.Random(seed), package.RigAssets.load(str(game.hero))
        poses = [assets.poses.get(it) for it in chance.sample(POSES, 3)]
        weights = [chance.random() for _ in poses]
        posed = package.apply_pose(assets.rig, poses[0], seed % 2 == 1, seed % 4 > 1)
        config = package.AttachmentConfig(inherit_rotation=seed % 3 > 0)
        seat = package.compute_attachment_transform(posed, "j2", config, package.Vec2(3, 4), 20)
        return [
            [posed, posed.get_joint_order(), posed.get_parts_sorted_by_z(), assets.rig],
            [posed.get_part_world_transform(it) for it in posed.parts],
            [package.get_attachment_part_world_transform(posed, it, seat) for it in posed.parts],
            [package.blend_poses(*poses[:2], t) for t in (0, 0.3, 0.5, 1)],
            [package.combine_poses(poses, weights, it) for it in (True, False)],
            package.combine_poses(poses),
        ]

    assert plain(results(ours)) == plain(results(theirs))


@pytest.mark.parametrize("seed", range(6))
def test_players_agree_in_every_mode(theirs, tmp_path, clock, seed):
    game = Game(seed, tmp_path)

    def results(package):
        chance, assets, seen = random.Random(seed), package.RigAssets.load(str(game.hero)), []
        for name, mode in ((name, mode) for name in ANIMATIONS for mode in package.PlayMode):
            animation, now = dataclasses.replace(assets.animations.get(name), mode=mode), 0.0
            player = package.AnimationPlayer(animation, assets.poses, chance.random() < 0.8)
            player.on_complete(partial(seen.append, "complete"))
            clock(now)
            player.set_speed(chance.choice([0.5, 1, 2]))
            player.start()
            for _ in range(12):
                clock(now := now + chance.random() / 3)
                chance.choice([player.pause, player.resume, player.resume, player.resume])()
                seen += [player.get_current_pose(), player.get_current_frame(), player.elapsed_ms]
                seen += [player.is_playing, player.is_paused, player.is_complete]
                seen += [animation.get_track_frame_at_time(it, int(now * 999)) for it in range(4)]
        return seen

    assert plain(results(ours)) == plain(results(theirs))


@pytest.mark.parametrize("seed", range(6))
def test_actions_take_their_steps_at_the_same_ticks(theirs, seed):
    def results(package):
        chance, taken, waiting = random.Random(seed), [], []

        class Stepper(package.ActionStepper):
            def _execute_step(self, step, on_done):
                taken.append((step.target, tick))
                if step.wait:
                    waiting.append(on_done)

        def step(name):
            kind, ms = chance.choice(["play_animation", "set_pose"]), chance.choice([0, 55, 205])
            waits = kind == "play_animation" and chance.random() < 0.5
            return package.SceneActionStep(name, kind, {}, ms, waits)

        tracks = [package.SceneActionTrack(it, [step(f"{it}{i}") for i in range(6)]) for it in "ab"]
        stepper = Stepper(package.SceneAction("action", tracks))
        stepper.start(lambda: taken.append("complete"))
        for tick in range(400):
            while tick % 9 == 0 and waiting:
                waiting.pop()()
            stepper.tick(5 + tick / 50)
        return [*taken, stepper.is_complete, stepper.is_playing]

    assert results(ours) == results(theirs)


@pytest.mark.parametrize("seed", range(4))
def test_content_bounds_agree(theirs, tmp_path, seed):
    game = Game(seed, tmp_path)
    for file in game.hero.glob("parts/*.png"):
        art = Image.effect_mandelbrot((40, 30), (-2, -1, 1, 1), 50 + seed).rotate(seed * 30)
        canvas = Image.new("RGBA" if seed % 2 else "LA", (60, 50))
        canvas.paste(Image.merge("LA", [art, art]), (3 + seed, 7))
        canvas.save(file)
    renderers = [it.RigRenderer.from_directory(str(game.hero)) for it in (ours, theirs)]
    for pose in POSES:
        found, wanted = (it.get_content_bounds(pose) for it in renderers)
        assert plain(found) == plain(wanted)


def test_only_renpy_measures_a_picture_that_is_no_png(tmp_path):
    hero = Game(0, tmp_path).hero
    for file in hero.glob("parts/*.png"):
        Image.new("RGB", (8, 8)).save(file, "JPEG")
    with pytest.raises(ValueError, match=r"\.png' is no PNG"):
        ours.RigRenderer.from_directory(str(hero)).get_content_bounds()


@pytest.mark.parametrize(
    ("slip", "error", "words"),
    [
        (lambda it: it.show_pose("p11"), ValueError, "pose 'p11' .* 'hero'; did you mean 'p1'"),
        (lambda it: it.play_animation("lsit"), ValueError, "'lsit' .* did you mean 'list'"),
        (lambda it: it.add_overlay("Shirts"), ValueError, "'Shirts' .* did you mean 'shirt'"),
        (lambda it: it.add_attachment("x"), ValueError, "'x' .* choose from 'gun', 'torch'"),
        (lambda it: it.set_attachment_pose("gun", "p9x1"), ValueError, "'p9x1' .* 'gun'"),
        (lambda it: it.set_attachment_visible("gum", True), ValueError, "did you mean 'gun'"),
        (lambda it: it.set_attachment_host_joint("gun", "rot"), ValueError, "mean 'root'"),
        (lambda it: it.play_attachment_animation("gun", "owl"), ValueError, "mean 'own'"),
        (lambda it: it.stop_attachment_animation("torch"), ValueError, "choose from 'gun'"),
        (lambda it: setattr(it, "outline_color", "red"), ValueError, "'red' is no colour"),
        (lambda it: ours.Rig.load("rigs.json", it.rig.base_path), FileNotFoundError, "'rig.json'"),
        (
            lambda it: it.from_directory("characters/hera", base_path=it.base_path),
            FileNotFoundError,
            "hera/rig.json' not found: .* has no 'hera'; did you mean 'hero'",
        ),
    ],
)
def test_what_is_missing_is_named_with_the_nearest(tmp_path, slip, error, words):
    hero = ours.RigRenderer.from_directory(str(Game(0, tmp_path).hero))
    hero.add_attachment("gun")
    with pytest.raises(error, match=words):
        slip(hero)


@pytest.mark.parametrize("content", [b"{", b'{"joints": {"a": {"pos": []}}}', b"[]", b'"\xff"'])
def test_a_damaged_file_is_named(tmp_path, content):
    (tmp_path / "rig.json").write_bytes(content)
    with pytest.raises(ValueError, match=r"rig\.json"):
        ours.RigAssets.load(str(tmp_path))


def test_a_byte_order_mark_and_a_ring_of_parents_do_no_harm(tmp_path):
    joints = {"a": {"parent": "b", "pos": [1, 0]}, "b": {"parent": "a", "pos": [0, 2]}}
    (tmp_path / "rig.json").write_text(json.dumps({"joints": joints}), encoding="utf-8-sig")
    assert ours.Rig.load(str(tmp_path / "rig.json")).joints["a"].world_pos == ours.Vec2(1, 2)


def test_slots_evict_and_lists_can_be_edited_in_place(tmp_path):
    hero = ours.RigRenderer.from_directory(str(Game(0, tmp_path).hero))
    hero.overlays.get("coat").slot = "shirt"
    for name in ("shirt", "paint", "coat", "paint"):
        hero.add_overlay(name)
    assert (hero.active_overlays, hero.get_overlay_by_slot("shirt")) == (["paint", "coat"], "coat")
    hero.active_overlays.remove("paint")
    assert hero.active_overlays == ["coat"]
    hero.add_attachment("gun", slot="hand")
    assert hero.add_attachment("torch", slot="hand") is hero.get_attachment_by_slot("hand")
    assert list(hero.attachment_instances) == ["torch"]
    hero.attachment_instances.clear()
    assert not hero.remove_attachment("torch")


def test_a_pickle_holds_only_what_the_files_do_not(tmp_path):
    game = Game(0, tmp_path)
    hero = ours.RigRenderer.from_directory(str(game.hero))
    gun = hero.add_attachment("gun")
    gun.rot_offset = 12
    hero.animations.add(ours.Animation("made_in_play"))
    saved = pickle.dumps((hero, gun))
    assert b"parts/" not in saved
    bindings = read_json(game.hero / "attachments.json")
    write_json(game.hero / "attachments.json", {"gun": bindings["gun"] | {"z_offset": 77}})
    hero, gun = pickle.loads(saved)
    assert hero.get_attachment("gun") is gun
    assert (gun.rot_offset, gun.z_offset) == (12, 77)
    assert hero.animations.get("made_in_play")


def test_it_needs_only_pythons_own_modules():
    script = "import renpy_rigging; print(renpy_rigging.Vec2(3, 4).length)"
    command = [shutil.which("python"), "-S", "-B", "-c", script]
    assert subprocess.check_output(command, cwd=ROOT / "python", text=True) == "5.0\n"
