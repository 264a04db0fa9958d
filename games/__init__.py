"""Scenarios, maps, counters and tables. Installed as `pbem_games`."""
