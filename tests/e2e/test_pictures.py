"""Pictures decode as independent decoders have them, and bad ones are refused in one line."""

import io
import struct
import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np
import png
import pytest
from PIL import Image, ImageOps
from program import Program

ORIENTATION_TAG = 0x0112
FORMATS = ["PNG", "JPEG", "WEBP"]

Decode = Callable[[bytes], np.ndarray]
Refuse = Callable[[bytes], str]


@pytest.fixture
def decode(pliant: Program, tmp_path: Path) -> Decode:
    """The pixels that Pliant finds in a file, whose extension is always misleading."""

    def run(content: bytes) -> np.ndarray:
        source = tmp_path / "picture.gif"
        source.write_bytes(content)
        result = pliant("export", source, "--to", "character", "-o", tmp_path / "out", "--force")
        assert result.stderr == ""
        [art] = (tmp_path / "out").rglob("*.png")
        return rgba(art.read_bytes())

    return run


@pytest.fixture
def refuse(pliant: Program, tmp_path: Path) -> Refuse:
    """The line with which Pliant refuses a file. It names the file, and nothing is written."""

    def run(content: bytes) -> str:
        source = tmp_path / "bad picture.png"
        source.write_bytes(content)
        line = pliant.refuses("export", source, "--to", "character", "-o", tmp_path / "out")
        assert line.startswith(f"pliant: {source}: ")
        assert list(tmp_path.iterdir()) == [source]
        return line.removeprefix(f"pliant: {source}: ")

    return run


def rgba(content: bytes) -> np.ndarray:
    return np.asarray(Image.open(io.BytesIO(content)).convert("RGBA"))


def encoded(image: Image.Image, kind: str, **options: object) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def artwork(mode: str = "RGB") -> Image.Image:
    """Smooth, with no symmetry, and of a size that fills no block of any codec."""
    y, x = np.mgrid[:27, :43]
    channels = [x * 6, y * 9, 255 - x * y // 5, 40 + x * 3 + y * 2]
    return Image.fromarray(np.dstack(channels).astype(np.uint8)).convert(mode)


def assert_close(found: np.ndarray, wanted: np.ndarray, tolerance: int = 0) -> None:
    assert found.shape == wanted.shape
    assert np.abs(found.astype(int) - wanted).max() <= tolerance


def chunk(name: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def stored_samples(content: bytes) -> np.ndarray:
    """8-bit RGBA by pypng, which shares no code with libpng and keeps all 16 bits."""
    width, height, rows, info = png.Reader(bytes=content).read()
    samples = np.array([list(row) for row in rows]).reshape(height, width, -1)
    if "palette" in info and not info["greyscale"] and info["planes"] == 1:
        palette = np.array([(*colour, 255)[:4] for colour in info["palette"]])
        return palette[samples[..., 0]]
    full = 2 ** info["bitdepth"] - 1
    colour = samples[..., :-1] if info["alpha"] else samples
    alpha = samples[..., -1] if info["alpha"] else np.full((height, width), full)
    if "transparent" in info:
        alpha[(colour == info["transparent"]).all(axis=-1)] = 0
    pixels = np.dstack([np.broadcast_to(colour, (height, width, 3)), alpha])
    return np.rint(pixels * 255 / full)


def test_every_kind_of_png_decodes_exactly(decode: Decode, shared: Path) -> None:
    files = sorted((shared / "formats" / "png").glob("*.png"))
    assert files
    for file in files:
        content = file.read_bytes()
        assert np.array_equal(decode(content), stored_samples(content)), file.name


def test_every_16_bit_value_is_rounded_to_the_nearest(decode: Decode) -> None:
    values = np.arange(2**16, dtype=np.uint16).reshape(256, 256)
    assert_close(decode(encoded(Image.fromarray(values), "PNG"))[..., 0], np.rint(values / 257))


@pytest.mark.parametrize(
    ("kind", "mode", "options"),
    [
        *[("PNG", mode, {}) for mode in ["1", "L", "LA", "P", "RGB", "RGBA"]],
        ("JPEG", "L", {}),
        ("JPEG", "RGB", {"subsampling": "4:4:4"}),
        ("JPEG", "RGB", {"subsampling": "4:2:0"}),
        ("JPEG", "RGB", {"progressive": True}),
        ("JPEG", "RGB", {"keep_rgb": True}),
        ("JPEG", "CMYK", {}),
        ("WEBP", "RGB", {}),
        ("WEBP", "RGBA", {}),
        ("WEBP", "RGBA", {"lossless": True}),
    ],
)
def test_a_picture_equals_its_rgba_twin(
    decode: Decode, kind: str, mode: str, options: dict[str, object]
) -> None:
    content = encoded(artwork(mode), kind, **options)
    assert_close(decode(content), rgba(content))


def adobe_marker(jpeg: bytes) -> slice:
    start = jpeg.index(b"\xff\xee\x00\x0eAdobe")
    return slice(start, start + 16)


def inks() -> Image.Image:
    """With black ink, which a conversion from RGB would leave out."""
    return Image.frombytes("CMYK", artwork().size, artwork("RGBA").tobytes())


def test_inks_are_inverted_only_in_adobe_files(decode: Decode) -> None:
    adobe = encoded(inks(), "JPEG", quality=100)
    plain = bytearray(encoded(inks().point(lambda ink: 255 - ink), "JPEG", quality=100))
    del plain[adobe_marker(plain)]
    for content in [adobe, bytes(plain)]:
        assert_close(decode(content), np.asarray(inks().convert("RGBA")), tolerance=2)


def test_ycck_equals_its_rgba_twin(decode: Decode) -> None:
    content = bytearray(encoded(inks(), "JPEG"))
    content[adobe_marker(content).stop - 1] = 2  # the colour transform
    assert_close(decode(bytes(content)), rgba(bytes(content)), tolerance=1)


def exif(orientation: int, order: str = "<") -> bytes:
    data = Image.Exif()
    data.endian = order
    data[0x0100] = 43  # an earlier tag
    data[ORIENTATION_TAG] = orientation
    return data.tobytes()


@pytest.mark.parametrize("order", ["<", ">"])
@pytest.mark.parametrize("kind", FORMATS)
def test_every_orientation_is_applied_once(decode: Decode, kind: str, order: str) -> None:
    for orientation in range(10):  # 0 and 9 mean nothing
        content = encoded(artwork(), kind, exif=exif(orientation, order))
        upright = ImageOps.exif_transpose(Image.open(io.BytesIO(content)))
        assert (upright.size != artwork().size) == (5 <= orientation <= 8)
        assert_close(decode(content), np.asarray(upright.convert("RGBA")))


def test_orientation_may_follow_the_pixels_of_a_png(decode: Decode) -> None:
    end = chunk(b"IEND", b"")
    late = chunk(b"eXIf", exif(6).removeprefix(b"Exif\0\0"))
    content = encoded(artwork("RGBA"), "PNG").replace(end, late + end)
    assert_close(decode(content), np.rot90(np.asarray(artwork("RGBA")), -1))


@pytest.mark.parametrize("kind", ["PNG", "WEBP"])
def test_an_animation_gives_its_first_frame(decode: Decode, kind: str) -> None:
    first = Image.new("RGBA", (80, 60))
    first.paste(artwork("RGBA"), (20, 10))
    second = Image.new("RGBA", first.size, "red")
    content = encoded(first, kind, save_all=True, append_images=[second], lossless=True)
    assert_close(decode(content), np.asarray(first))


def test_harmless_faults_print_nothing(decode: Decode) -> None:
    picture = encoded(artwork(), "PNG")
    header_end = 33
    bad_profile = picture[:header_end] + chunk(b"iCCP", b"x\0\0junk") + picture[header_end:]
    assert_close(decode(bad_profile + b"trailing bytes"), rgba(picture))
    photo = encoded(artwork(), "JPEG")
    assert_close(decode(photo.replace(b"\xff\xdb", b"stray\xff\xdb", 1)), rgba(photo))


@pytest.mark.parametrize("size", [(16384, 1), (1, 16384)])
@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_the_longest_side_is_accepted(decode: Decode, kind: str, size: tuple[int, int]) -> None:
    content = encoded(artwork().resize(size), kind)
    assert_close(decode(content), rgba(content))


@pytest.mark.parametrize("size", [(16385, 1), (1, 16385)])
@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_a_longer_side_is_refused(refuse: Refuse, kind: str, size: tuple[int, int]) -> None:
    line = refuse(encoded(Image.new("RGB", size), kind))
    assert f"{size[0]} x {size[1]}" in line
    assert "16384" in line


def test_a_vast_size_is_refused_from_the_header(refuse: Refuse) -> None:
    header = struct.pack(">IIBBBBB", 2**31 - 1, 2**31 - 1, 8, 6, 0, 0, 0)
    assert "16384" in refuse(png.signature + chunk(b"IHDR", header) + chunk(b"IDAT", b""))

    photo = bytearray(encoded(artwork(), "JPEG"))
    frame = photo.index(b"\xff\xc0")
    photo[frame + 5 : frame + 9] = b"\xff" * 4
    assert "16384" in refuse(bytes(photo))

    frames = {"save_all": True, "append_images": [artwork("L")]}
    animation = bytearray(encoded(artwork(), "WEBP", **frames))
    animation[24:30] = (60_000).to_bytes(3, "little") * 2
    assert "16384" in refuse(bytes(animation))


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("PNG", {}),
        ("JPEG", {}),
        ("JPEG", {"progressive": True}),
        ("WEBP", {}),
        ("WEBP", {"lossless": True}),
    ],
)
def test_a_truncated_picture_is_refused(
    refuse: Refuse, kind: str, options: dict[str, object]
) -> None:
    content = encoded(artwork(), kind, **options)
    for length in [*range(12, len(content), len(content) // 16), len(content) - 1]:
        assert "truncated" in refuse(content[:length]), length


def test_a_damaged_picture_is_refused(refuse: Refuse) -> None:
    picture = encoded(artwork(), "PNG")
    middle = len(picture) // 2
    assert "damaged" in refuse(picture[:middle] + b"oops" + picture[middle + 4 :])
    assert "damaged" in refuse(picture.replace(b"\r\n", b"\n"))

    photo = encoded(artwork(), "JPEG", quality=100)
    assert "damaged" in refuse(photo[:-200] + photo[-2:])  # it ends properly, but too soon

    lossless = encoded(artwork(), "WEBP", lossless=True)
    assert "damaged" in refuse(lossless[:30] + b"\xff" * (len(lossless) - 30))

    lossy = bytearray(encoded(artwork("RGBA"), "WEBP"))
    lossy[lossy.index(b"ALPH") + 8] = 0xFF  # how the alpha is compressed
    assert "damaged" in refuse(bytes(lossy))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b"Dear reader,", "not a picture"),
        (b"<!DOCTYPE html><html><svg/></html>", "web page"),
        (b'<?xml version="1.0"?>\n<svg></svg>', "SVG"),
        (b"8BPS\0\1", "Photoshop"),
        (b"\0\0\0\x1cftypavif", "AVIF"),
        (b"\0\0\0\x18ftypheic", "HEIC"),
        (b"%PDF-1.7", "PDF"),
        *[(encoded(artwork(), kind), kind) for kind in ["GIF", "BMP", "TIFF"]],
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_any_other_file_is_called_what_it_is(refuse: Refuse, content: bytes, words: str) -> None:
    assert words in refuse(content)
