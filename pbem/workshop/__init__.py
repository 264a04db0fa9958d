"""The scenario designer's tools: made-up maps and scenarios, and games played by computer."""
