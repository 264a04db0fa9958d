"""The interactive map: the planner that a report attaches, and the archive."""
