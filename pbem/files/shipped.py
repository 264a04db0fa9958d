"""The scenarios, maps and rule data that come with the program."""

from importlib.resources import files

from pbem.files.text import folded

SCENARIOS, MAPS, RULES = ".", "maps", "rules"


def names(folder: str) -> list[str]:
    found = files("pbem_games") / folder
    entries = [entry.name for entry in found.iterdir()] if found.is_dir() else []
    return sorted(name.removesuffix(".yaml") for name in entries if name.endswith(".yaml"))


def read(folder: str, name: str) -> bytes | None:
    """The name is looked up among those that there are, so it is never used as a path."""
    name = folded(name).removeprefix(f"{folder}/").removesuffix(".yaml")
    if name not in names(folder):
        return None
    return (files("pbem_games") / folder / f"{name}.yaml").read_bytes()
