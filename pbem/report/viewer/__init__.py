"""The interactive map: the planner that a report attaches, and the archive."""

from pbem.report.viewer.planning import planner

__all__ = ["planner"]
