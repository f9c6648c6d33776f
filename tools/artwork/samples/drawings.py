"""Turns each top-level group of an SVG file into a piece of art."""

import copy
import io
import subprocess
from xml.etree import ElementTree

from PIL import Image

from ..document import Art
from ..program import SAMPLES

GROUP = "{http://www.w3.org/2000/svg}g"


def rasterise(svg: ElementTree.Element) -> Image.Image:
    command = ["resvg", "--skip-system-fonts", "--resources-dir", ".", "-", "-c"]
    png = subprocess.run(
        command, input=ElementTree.tostring(svg), check=True, stdout=subprocess.PIPE
    )
    return Image.open(io.BytesIO(png.stdout)).convert("RGBA")


def read_drawing(name: str, margin: int = 2) -> dict[str, Art]:
    """Each piece is cropped, and keeps a clear margin so that its edge filters smoothly."""
    svg = ElementTree.parse(SAMPLES / "sources" / f"{name}.svg").getroot()
    corner = complex(*map(float, svg.attrib["viewBox"].split()[:2]))
    pieces = {}
    for group in svg.findall(GROUP):
        alone = copy.deepcopy(svg)
        for other in alone.findall(GROUP):
            other.set("display", "inline" if other.get("id") == group.get("id") else "none")
        image = rasterise(alone)
        box = image.getbbox()
        if box is None:
            raise ValueError(f"{name}.svg: {group.get('id')} draws nothing; remove it")
        left, top = max(box[0] - margin, 0), max(box[1] - margin, 0)
        right, bottom = min(box[2] + margin, image.width), min(box[3] + margin, image.height)
        cropped = image.crop((left, top, right, bottom))
        pieces[group.attrib["id"]] = Art(cropped, corner + complex(left, top))
    return pieces
