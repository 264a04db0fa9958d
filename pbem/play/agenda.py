"""Which unit the player is asked about next."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from pbem.model.units import in_order


@dataclass(slots=True)
class Agenda:
    """For one question, which may be put again and again within a phase."""

    chosen: str = ""
    dealt_with: set[str] = field(default_factory=set)

    def waiting(self, units: Iterable[str]) -> list[str]:
        """The first is the one that is taken up."""
        left = (id for id in units if id == self.chosen or id not in self.dealt_with)
        return sorted(left, key=lambda id: (id != self.chosen, in_order(id)))

    def strike_off(self, units: Iterable[str]) -> None:
        for id in units:
            self.dealt_with.add(id)
            self.chosen = "" if id == self.chosen else self.chosen
