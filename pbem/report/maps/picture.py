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
    # Level 6 saves a tenth of the bytes in twice the time, which a whole map cannot spare.
    image.save(file, "PNG", compress_level=6 if image.width * image.height < 1e6 else 4)
    return Picture(f"{name}.png", file.getvalue(), image.width, image.height, alt)
