"""Lays pictures out with captions, and saves them small."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

PAPER = "#fdf6f0"
INK = "#47221a"
FAINT_INK = "#8c6f63"
CAPTION_HEIGHT = 50


@dataclass(frozen=True)
class Panel:
    image: Image.Image
    title: str
    note: str = ""


def sheet(*rows: Sequence[Panel]) -> Image.Image:
    """Each row's panels share the sheet's width evenly."""
    width = max(len(row) * max(panel.image.width for panel in row) for row in rows)
    heights = [max(panel.image.height for panel in row) for row in rows]
    page = Image.new("RGB", (width, sum(heights) + len(rows) * CAPTION_HEIGHT), PAPER)
    pen = ImageDraw.Draw(page)
    title_font, note_font = ImageFont.load_default(16), ImageFont.load_default(13)
    bottom = 0
    for row, height in zip(rows, heights, strict=True):
        bottom += height
        for index, panel in enumerate(row):
            middle = width * (2 * index + 1) // (2 * len(row))
            corner = middle - panel.image.width // 2, bottom - panel.image.height
            page.paste(panel.image, corner, panel.image.convert("RGBA"))
            pen.text((middle, bottom + 18), panel.title, INK, title_font, anchor="ms")
            pen.text((middle, bottom + 36), panel.note, FAINT_INK, note_font, anchor="ms")
        bottom += CAPTION_HEIGHT
    return page


def with_palette(image: Image.Image, colors: int) -> Image.Image:
    return image.quantize(colors, Image.Quantize.MAXCOVERAGE, kmeans=1)


def save_png(image: Image.Image, path: Path) -> None:
    with_palette(image.convert("RGB"), 256).save(path, optimize=True)


def save_gif(frames: Sequence[Image.Image], path: Path, fps: int, colors: int) -> None:
    """With one palette for all frames, so that still colours don't flicker."""
    width, height = frames[0].size
    film = Image.new("RGB", (width, height * len(frames)))
    for index, frame in enumerate(frames):
        film.paste(frame, (0, height * index))
    film = with_palette(film, colors)
    first, *rest = (
        film.crop((0, top, width, top + height)) for top in range(0, film.height, height)
    )
    first.save(path, save_all=True, append_images=rest, duration=1000 // fps, loop=0)
