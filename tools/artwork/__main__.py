import tempfile
from pathlib import Path

from .pictures import diagrams, game, portraits
from .pictures.studio import Studio
from .program import ROOT
from .samples.build import build_samples

with tempfile.TemporaryDirectory() as scratch:
    build_samples(Path(scratch))
    folder = ROOT / "docs" / "pictures"
    folder.mkdir(exist_ok=True)
    diagrams.draw_all(folder, Path(scratch))
    portraits.draw_all(folder, Studio(Path(scratch)))
    game.draw(folder / "game.png", Path(scratch))
