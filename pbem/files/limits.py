"""The most that a file may hold. Each is far above real use, and the docs state them."""

FILE_BYTES = 1_000_000
DEPTH = 20
VALUES = 100_000
FAULTS = 20
"""Reported at once."""

MAP_SIDE = 200
AREA = 2_500
"""Hexes in one zone, objective or list of works."""
UNITS = 1_000
"""For each side."""
TURNS = 999
NAME = 24
"""Characters in a unit's id or a side's name."""
TITLE = 80
"""Characters in the name of a scenario or an objective."""

ORDER_BYTES = 250_000
ORDER_LINES = 10_000
STEPS = 50
"""For each unit or trigger."""
LIST = 200
"""Waypoints in a move, or names in a posture."""
TRIGGERS = 10
TRIGGER_DEPTH = 3
