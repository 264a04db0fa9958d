"""Which counter stands for a unit or a contact."""

from pbem.model.knowledge import Contact
from pbem.model.units import Status, Unit
from pbem.report.maps.counters import Piece, factors_of
from pbem.report.maps.liveries import liveries
from pbem.report.maps.symbols import symbol_of, symbol_of_class
from pbem.view import View


class Tray:
    def __init__(self, view: View) -> None:
        self._view, self._rules = view, view.rules
        self.liveries = liveries(view.setting)
        self.enemy = self.liveries[view.setting.enemy_of(view.seat)]
        """Of contacts, which the referee does not have."""

    def hits(self, hits: float) -> str:
        """The rule set's word for them, cut down to its figure: `1½`, `D2`."""
        return self._rules.damage(hits).split()[0] if hits else ""

    def unit(self, unit: Unit) -> Piece:
        destroyed = unit.status is Status.DESTROYED
        return Piece(
            self.liveries[unit.side],
            unit.id,
            symbol_of(unit.counter),
            factors_of(unit.counter),
            hits="" if destroyed else self.hits(unit.hits),
            passenger=unit.passenger,
            faded=destroyed,
            dug_in=unit.dug_in and not destroyed,
            destroyed=destroyed,
        )

    def contact(self, contact: Contact) -> Piece:
        symbol, note = "", "moving" if contact.in_sight else "moved"
        if contact.counter:
            symbol, note = symbol_of(contact.counter), ""
        elif contact.unit_class:
            symbol, note = symbol_of_class(contact.unit_class), contact.unit_class.value
        return Piece(
            self.enemy,
            f"#{contact.number}",
            symbol,
            factors_of(contact.counter) if contact.counter else (),
            note,
            hits="" if contact.destroyed else self.hits(contact.hits),
            faded=not contact.in_sight,
            destroyed=contact.destroyed,
        )
