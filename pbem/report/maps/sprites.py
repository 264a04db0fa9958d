"""Single counters and markers as small transparent pictures, for pages that place them."""

from functools import lru_cache
from hashlib import sha256

from pbem.model.knowledge import Contact, Feature
from pbem.model.units import Unit
from pbem.report.maps import marks
from pbem.report.maps.counters import Piece, Size, roomy_counter
from pbem.report.maps.grid import LARGE
from pbem.report.maps.picture import Picture, png
from pbem.report.maps.pieces import Tray
from pbem.view import View

_SIZE = Size.on(LARGE)


def unit_sprite(view: View, unit: Unit) -> Picture:
    return _sprite(Tray(view).unit(unit)._replace(passenger="", dug_in=False))


def contact_sprite(view: View, contact: Contact) -> Picture:
    return _sprite(Tray(view).contact(contact))


def feature_sprite(feature: Feature) -> Picture:
    return png(feature.kind.value, marks.feature(feature.kind, LARGE.radius), feature.kind.value)


@lru_cache(maxsize=512)
def _sprite(piece: Piece) -> Picture:
    """Equal names mean equal pictures."""
    image = roomy_counter(piece, _SIZE)
    trim = _SIZE.band + 1 - _SIZE.overhang
    image = image.crop((trim, trim, image.width - trim, image.height - trim))
    name = f"counter-{sha256(image.tobytes()).hexdigest()[:12]}"
    return png(name, image.quantize(16), piece.name)
