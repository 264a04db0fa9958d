"""Solitaire at the terminal, for any rule set."""
