"""Scenarios and orders, to and from text, with a line number in every fault."""
