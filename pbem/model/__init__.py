"""Plain types: counters, units, orders, events, the true state and what each side knows."""
