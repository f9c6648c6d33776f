"""Has the program draw Pip, or a changed copy of her."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path

from PIL import Image

from ..document import Json
from ..program import SAMPLES, pliant
from .sheets import PAPER

# Areas of Pip's canvas: x, y, width and height.
type Area = tuple[int, int, int, int]
WHOLE = -40, -10, 420, 510
FACE = 76, 0, 280, 280
EYES = 164, 104, 150, 110


class Studio:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.copy = scratch / "sitter"
        shutil.copytree(SAMPLES / "pip", self.copy)

    def render(self, source: Path, options: str = "") -> Image.Image:
        output = self.scratch / "picture.png"
        pliant("render", source, "-o", output, "--force", *options.split())
        return Image.open(output).convert("RGBA")

    def pip(
        self,
        options: str = "",
        area: Area = WHOLE,
        scale: float = 0.42,
        background: str = PAPER,
        change: Callable[[Json], object] | None = None,
    ) -> Image.Image:
        """Without --clip, the state machine plays and the picture is exactly `area`."""
        document = json.loads((SAMPLES / "pip" / "character.json").read_text())
        document["canvas"] = dict(zip(("x", "y", "width", "height"), area, strict=True))
        if change:
            change(document)
        (self.copy / "character.json").write_text(json.dumps(document))
        return self.render(self.copy, f"{options} --scale {scale} --background {background}")
