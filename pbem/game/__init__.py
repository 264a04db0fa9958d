"""A game's life: its seats, orders, turns, deadlines and overrides, and the letters they cause."""
