"""Hexes, terrain, sight lines and routes. Knows nothing of units."""
