"""What is known of the enemy, and of things on the ground."""

from collections import Counter
from collections.abc import Iterator

from pbem.board.hexes import direction, distance, label
from pbem.model.knowledge import Contact, Feature, FeatureKind
from pbem.model.units import Unit
from pbem.model.wording import counted, listed
from pbem.report.page.blocks import (
    Block,
    Entry,
    Heading,
    Line,
    Paragraph,
    Points,
    Roster,
    Tone,
    strong,
)
from pbem.report.words.account import FEATURES
from pbem.report.words.phrases import (
    FEW,
    capital,
    contact_name,
    factors,
    grouped,
    kinds_of,
    known_as,
    named,
)
from pbem.view import View

_MOST_OLD = 20
"""Trails gone cold pile up in a long game. The map and `report.json` keep the rest."""


def contacts(view: View) -> Iterator[Block]:
    yield Heading("Enemy contacts")
    known = list(view.contacts.values())
    own = [unit for unit in view.units.values() if unit.on_map]
    if in_sight := [contact for contact in known if contact.in_sight]:
        yield Roster([_entry(view, contact, own) for contact in in_sight])
    else:
        yield Paragraph("None in sight." if known else "Nothing has been seen of the enemy.")
    lines = list(_out_of_sight(view, [c for c in known if not c.in_sight and not c.destroyed]))
    if destroyed := [contact for contact in known if contact.destroyed]:
        many = f"{named(contact.id for contact in destroyed)} ({kinds_of(destroyed)})"
        words = many if len(destroyed) > FEW else listed(map(contact_name, destroyed))
        lines.append(Line(f"{words}.", Tone.GAIN, label="Destroyed so far"))
    if lines:
        yield Points(lines)
    moving, by_class, by_type = view.setting.spotting
    sight = (
        f"In the open, movement is seen within {counted(moving, 'hex', 'hexes')}, a unit's class"
        f" within {by_class} and its type within {by_type}."
    )
    yield Paragraph(sight, small=True)


def _entry(view: View, contact: Contact, own: list[Unit]) -> Entry:
    lines = []
    if nearest := min(own, key=lambda unit: distance(unit.hex, contact.hex), default=None):
        away = counted(distance(nearest.hex, contact.hex), "hex", "hexes")
        way = direction(nearest.hex, contact.hex)
        lines.append(Line(f"{away} {way} of {strong(nearest.id)}", Tone.ROUTINE))
    return Entry(
        id=contact.id,
        name=known_as(contact),
        factors=factors(contact.counter) if contact.counter else "",
        hex=label(contact.hex),
        ground=view.setting.board.terrain[contact.hex].words,
        damage=view.rules.damage(contact.hits) if contact.hits else "",
        lines=lines,
    )


def _out_of_sight(view: View, lost: list[Contact]) -> Iterator[Line]:
    def last_seen(contact: Contact) -> str:
        damage = f" with {view.rules.damage(contact.hits)}" if contact.hits else ""
        return f"{contact_name(contact)} at {label(contact.hex)}{damage}"

    lost.sort(key=lambda contact: -contact.seen_on)
    shown = max(_MOST_OLD, sum(contact.seen_on >= view.turn - 1 for contact in lost))
    for turn, alike in grouped(lost[:shown], lambda contact: contact.seen_on).items():
        yield Line(f"{listed(map(last_seen, alike))}.", label=f"Last seen on turn {turn}")
    if older := lost[shown:]:
        yield Line(f"{counted(len(older), 'older sighting')} not listed.", Tone.ROUTINE)


def ground(view: View) -> Iterator[Block]:
    """Mines, wrecks and works."""
    kinds = grouped(view.features, lambda feature: feature.kind)
    lines = []
    for kind in FeatureKind:
        if piles := Counter(_place(view, feature) for feature in kinds.get(kind, ())):
            places = listed(f"{n} at {place}" if n > 1 else place for place, n in piles.items())
            lines.append(Line(f"{places}.", label=capital(FEATURES[kind]) + "s"))
    if lines:
        yield Heading("On the ground")
        yield Points(lines)


def _place(view: View, feature: Feature) -> str:
    cleared = sum(force.clearing.get(feature.hex, 0) for force in view.forces)
    remarks = [
        feature.nation.capitalize(),
        feature.blocks_road and "blocks the road",
        feature.defence and f"defence {feature.defence}",
        feature.kind is FeatureKind.MINES
        and cleared
        and f"{counted(cleared, 'clearing roll')} made",
    ]
    remark = ", ".join(words for words in remarks if words)
    return label(feature.hex) + (f" ({remark})" if remark else "")
