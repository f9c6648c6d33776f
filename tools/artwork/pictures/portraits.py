"""The pictures of Pip."""

from pathlib import Path

from PIL import Image, ImageDraw

from ..document import Art, Draft, Json
from ..meshes import add_part
from ..program import SAMPLES
from .sheets import PAPER, Panel, save_gif, save_png, sheet
from .studio import EYES, FACE, Studio


def blend(studio: Studio) -> Image.Image:
    """Each at the same point of its third cycle; a blend's length lies between its clips'."""
    cycles = [(0, 1.2, "idle"), (100, 1, "idle and walk"), (200, 0.8, "walk")]
    cycles += [(360, 0.65, "walk and run"), (520, 0.5, "run")]
    return sheet(
        [
            Panel(
                studio.pip(f"--set speed={speed} --time {2.54 * length}"), f"speed {speed}", clips
            )
            for speed, length, clips in cycles
        ]
    )


def layers(studio: Studio) -> Image.Image:
    def panel(parameters: str, title: str, note: str) -> Panel:
        return Panel(studio.pip(f"--set {parameters} --time 0.76"), title, note)

    return sheet(
        [
            panel("speed=200", "Base layer", "walk"),
            panel("speed=0 wave=1", "Upper layer", "wave, from the chest up"),
            panel("speed=200 wave=1", "Both", "walk and wave"),
            panel("speed=520 wave=1", "Both", "run and wave"),
        ]
    )


def dress(studio: Studio) -> Image.Image:
    lantern = "--outfit cap coat --prop lantern --pose hold_out"
    return sheet(
        [
            Panel(studio.pip(), "As drawn"),
            Panel(studio.pip("--outfit cap"), "cap", "an outfit in the group hat"),
            Panel(studio.pip("--outfit cap beanie"), "beanie", "evicts the cap"),
            Panel(
                studio.pip("--outfit coat --set speed=520 --time 1"), "coat", "follows the meshes"
            ),
            Panel(studio.pip(lantern, background="#3c3566"), "lantern", "a prop on the hand"),
        ]
    )


def expressions(studio: Studio) -> Image.Image:
    def row(controls: str, note: str) -> list[Panel]:
        moods = {"No expression": ""}
        moods |= {name: f"--expression {name}" for name in ("happy", "surprised", "sleepy")}
        return [
            Panel(studio.pip(f"{mood} {controls}", FACE, 0.6), title, note)
            for title, mood in moods.items()
        ]

    return sheet(
        row("", ""),
        row("--set gaze_x=-1 gaze_y=0.4", "with a glance"),
        row("--set eye_left_open=0 eye_right_open=0", "with a blink"),
    )


def blend_mode(studio: Studio, mode: str) -> Panel:
    stripes = Image.new("RGBA", (150, 110))
    for index, color in enumerate(["#25245a", "#35a79c", "#f3d9b8"]):
        stripes.paste(color, (50 * index, 0, 50 * index + 50, 110))
    disc = Image.new("RGBA", (600, 440), "#f2842f00")
    ImageDraw.Draw(disc).ellipse((50, 80, 550, 360), "#f2842f")
    art = {"stripes": Art(stripes, 0j), "disc": Art(disc.reduce(4), 0j)}
    draft = Draft({"canvas": {"width": 150, "height": 110}}, art)
    draft.bone("root", "", 0j, 1 + 0j)
    add_part(draft, "stripes", ["root"])
    add_part(draft, "disc", ["root"], blend=mode)
    return Panel(studio.render(draft.write(studio.scratch / "swatch")), mode, "blend mode")


def drawing(studio: Studio) -> Image.Image:
    def unmasked(document: Json) -> None:
        for part in document["parts"]:
            part.pop("mask", None)

    squint = "--set gaze_x=-1 eye_left_open=0.35 eye_right_open=0.35"
    return sheet(
        [
            Panel(studio.pip(squint, EYES, 1, change=unmasked), "No mask", "the irises spill over"),
            Panel(studio.pip(squint, EYES, 1), "Mask", "each inside its white"),
            Panel(studio.pip("--opacity 0.5"), "Opacity", "fades as one picture"),
            Panel(studio.pip("--outline 9,#35a79c"), "Outline", "of the whole silhouette"),
        ],
        [blend_mode(studio, mode) for mode in ("normal", "additive", "multiply", "screen")],
    )


def parade(studio: Studio, path: Path) -> None:
    fps, count = 25, 40
    # What each does, when its loop starts, and how long that is. Springs have settled by then.
    acts = [
        ("--outfit beanie --set speed=520", 3, 1.5),
        ("--outfit cap coat --prop lantern --set speed=200", 3.2, 1.6),
        ("--set wave=1", 0, 1.6),
    ]
    frames = []
    for index in range(count):
        foxes = [
            studio.pip(f"{options} --time {start + length * index / count}", scale=0.45)
            for options, start, length in acts
        ]
        frame = Image.new("RGB", (len(foxes) * foxes[0].width, foxes[0].height), PAPER)
        for place, fox in enumerate(foxes):
            frame.paste(fox, (place * fox.width, 0))
        frames.append(frame)
    save_gif(frames, path, fps, colors=48)


def draw_all(folder: Path, studio: Studio) -> None:
    for picture in blend, layers, dress, expressions, drawing:
        save_png(picture(studio), folder / f"{picture.__name__}.png")
    camp = studio.render(SAMPLES / "camp" / "scene.json", "--time 1")
    camp.convert("RGB").save(folder / "scene.png", optimize=True)
    parade(studio, folder / "pip.gif")
