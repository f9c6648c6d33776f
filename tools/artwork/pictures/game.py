"""A frame of the example game, played from a script with no display."""

import os
import subprocess
from pathlib import Path

from PIL import Image

from ..program import ROOT

HEADLESS = {
    "SDL_VIDEO_DRIVER": "offscreen",
    "SDL_AUDIO_DRIVER": "dummy",
    "LIBGL_ALWAYS_SOFTWARE": "1",
}


def draw(path: Path, scratch: Path) -> None:
    # The game reads the samples in baked form, and they have just been made anew.
    build = ["cmake", "--build", str(ROOT / "build"), "--target", "examples"]
    subprocess.run(build, check=True)
    shot = scratch / "game.png"
    run_up = "down L down Left frames 60 up Left down Right mouse 330 410 frames 42"
    script = f'{run_up} screenshot "{shot}"'
    replay = ROOT / "build" / "examples" / "game_replay"
    subprocess.run(
        replay, input=script, env=os.environ | HEADLESS, check=True, text=True, capture_output=True
    )
    Image.open(shot).convert("RGB").save(path, optimize=True)
