"""A finished picture."""

from dataclasses import dataclass
from io import BytesIO

from PIL import Image


@dataclass(frozen=True, slots=True)
class Picture:
    name: str
    """A short file name, such as `map.png`."""
    data: bytes
    width: int
    height: int
    alt: str
    """What it shows, for a reader who cannot see it."""


def png(name: str, image: Image.Image, alt: str) -> Picture:
    file = BytesIO()
    # Level 6 saves a twentieth of the bytes but takes half as long again: too long on a whole map.
    image.save(file, "PNG", compress_level=6 if image.width * image.height < 1e6 else 5)
    return Picture(f"{name}.png", file.getvalue(), image.width, image.height, alt)
