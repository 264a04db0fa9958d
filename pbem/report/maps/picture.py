"""A finished picture."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from io import BytesIO

from PIL import Image

_WORTH_A_THREAD = 50_000  # pixels


@dataclass(frozen=True, slots=True)
class Picture:
    name: str
    """A short file name, such as `map.png`."""
    file: Future[bytes] | bytes
    width: int
    height: int
    alt: str
    """What it shows, for a reader who cannot see it."""

    @property
    def data(self) -> bytes:
        return self.file if isinstance(self.file, bytes) else self.file.result()


def png(name: str, image: Image.Image, alt: str) -> Picture:
    """Encoded on another core while drawing goes on, so the image must now be left alone."""
    if image.width * image.height < _WORTH_A_THREAD:
        return Picture(f"{name}.png", _encoded(image), *image.size, alt)
    encoder = ThreadPoolExecutor(1)
    file = encoder.submit(_encoded, image)
    encoder.shutdown(wait=False)
    return Picture(f"{name}.png", file, *image.size, alt)


def _encoded(image: Image.Image) -> bytes:
    file = BytesIO()
    # Level 6 saves a twentieth of the bytes but takes half as long again: too long on a whole map.
    image.save(file, "PNG", compress_level=6 if image.width * image.height < 1e6 else 5)
    return file.getvalue()
