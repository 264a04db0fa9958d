"""Scenario files. `forms` has their keys, from which `reading` builds the map and both forces."""

from pbem.files.scenario.reading import (
    load_scenario,
    read_scenario,
    shipped_scenario,
    shipped_scenarios,
)

__all__ = ["load_scenario", "read_scenario", "shipped_scenario", "shipped_scenarios"]
