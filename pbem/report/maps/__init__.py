"""Maps, drawn from a view alone. The same view always gives the same bytes."""

from pbem.report.maps.animation import animation
from pbem.report.maps.grid import Grid, grid_for
from pbem.report.maps.liveries import side_colour
from pbem.report.maps.overview import heat, overview, sight_from, terrain
from pbem.report.maps.picture import Picture
from pbem.report.maps.routes import routes
from pbem.report.maps.snapshots import snapshots
from pbem.report.maps.sprites import contact_sprite, feature_sprite, unit_sprite

__all__ = [
    "Grid",
    "Picture",
    "animation",
    "contact_sprite",
    "feature_sprite",
    "grid_for",
    "heat",
    "overview",
    "routes",
    "side_colour",
    "sight_from",
    "snapshots",
    "terrain",
    "unit_sprite",
]
