"""Puts an exported character in the place of its still sprites."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

import renpy

from ._catalog import Catalog
from ._living import Living

Name = tuple[str, ...]


def replace_sprites(catalog: Catalog) -> None:
    sprites = _sprites_of(catalog)
    table = catalog.attributes
    words = {word for name in sprites for word in name[1:]}
    drawn_groups = {table[word].group for word in sprites.values() if word}
    own_name = tuple(catalog.name.split())

    for name, word in sprites.items():
        # A sprite keeps its face: `show hero sad` is for the image of the character's own name.
        groups = {table[word].group} if word else set() if name == own_name else drawn_groups
        declined = words | {other for other in table if table[other].group in groups}
        living = Living(catalog.name, *filter(None, [word]))
        living._decline(name[0], declined)
        _replace(name, living)
    own = renpy.display.image.images[own_name]
    if own_name not in sprites and isinstance(own, Living):
        own._decline(own_name[0], words)
    for tag in {name[0] for name in sprites}:
        adjusters = renpy.config.adjust_attributes
        adjusters[tag] = _exactly(set(sprites), adjusters.get(tag) or adjusters.get(None))


def _picture_in(image: Any) -> Any:
    """The file that an image shows, by itself or in one Transform."""
    inner = image.child if isinstance(image, renpy.display.transform.Transform) else image
    return inner if type(inner) is renpy.display.im.Image else None


def _sprites_of(catalog: Catalog) -> dict[Name, str | None]:
    """The images that show a picture that the character stands in for, with its attribute."""
    choices = catalog.attributes.items()
    word_for = {choice.name: word for word, choice in reversed(choices) if choice.on}
    sprites = {}
    for name, image in renpy.display.image.images.items():
        # A side image is a cut of its own, even if its file has the sprite's name.
        picture = None if name[0] == renpy.config.side_image_prefix_tag else _picture_in(image)
        if picture is not None:
            path = re.sub(r"(@[^/]*)?\.\w+$", "", picture.filename.lower()).split("/")
            for ending in (path[-1], "/".join(path[-2:])):
                if ending in catalog.facts["sprites"]:
                    sprites[name] = word_for.get(catalog.facts["sprites"][ending])
    return sprites


def _replace(name: Name, living: Living) -> None:
    """It keeps the sprite's style, which has its anchor, and the Transform around it."""
    image = renpy.display.image.images[name]
    picture = _picture_in(image)
    living.style = picture.style
    renpy.display.image.register_image(name, living if image is picture else image(child=living))
    renpy.exports.list_images().remove(" ".join(name))  # now listed twice


def _exactly(sprites: set[Name], before: Callable[[Name], Name] | None) -> Callable[[Name], Name]:
    """A sprite's whole name means that sprite, whichever one was showing, as it always has."""

    def adjust(name: Name) -> Name:
        name = tuple(before(name) if before else name)
        if name not in sprites or not isinstance(renpy.display.image.images[name], Living):
            return name
        images = renpy.display.image.image_attributes[name[0]]
        others = {word for attributes in images for word in attributes} - set(name[1:])
        return (*name, *(f"-{word}" for word in sorted(others)))

    return adjust
