"""`report.json`: the report for programs."""

import json
from dataclasses import asdict
from typing import Any

from pbem.board.hexes import label
from pbem.files.orders.writing import write_postures, write_step
from pbem.model.codec import codec
from pbem.model.events import (
    Arrived,
    Attack,
    Damaged,
    Event,
    FeatureChanged,
    Initiative,
    Moved,
    Noted,
    SecondaryExplosions,
    Sighting,
    StepEnded,
)
from pbem.model.knowledge import Contact, Feature
from pbem.model.state import Position, Result
from pbem.model.units import HITS_TO_DESTROY, Status, Unit
from pbem.report.document import Cover
from pbem.view import View

FORMAT = 1

type Record = dict[str, Any]


def report_json(view: View, cover: Cover) -> bytes:
    report: Record = {
        "format": FORMAT,
        "game": view.game,
        "turn": max(view.turn - 1, 0) if view.played is None else view.played,
        "side": view.seat,
        "revision": cover.revision,
        "open_turn": None if view.result else view.turn,
        "result": view.result and _result(view.result),
        "units": [_unit(unit) for unit in view.units.values()],
        "contacts": [_contact(contact) for contact in view.contacts.values()],
        "features": [_feature(feature) for feature in view.features],
        "events": [
            {"increment": event.increment, "kind": event.kind, **_particulars(event)}
            for event in view.events
        ],
    }
    if view.position:
        report["position"] = codec(Position).dump_python(view.position, mode="json")
    members = ",\n".join(f' "{key}": {_dump(value)}' for key, value in report.items())
    return f"{{\n{members}\n}}\n".encode()


def _dump(value: object) -> str:
    """A list gets one line for each record, so that a person can read it too."""
    if value and isinstance(value, list):
        return "[\n  " + ",\n  ".join(map(json.dumps, value)) + "\n ]"
    return json.dumps(value)


def _result(result: Result) -> Record:
    return asdict(result) | {"totals": {side: result.total(side) for side in result.scores}}


def _unit(unit: Unit) -> Record:
    return {
        "id": unit.id,
        "type": unit.counter.type,
        "hex": label(unit.hex),
        "hits": min(unit.hits, HITS_TO_DESTROY),
        "destroyed": unit.status is Status.DESTROYED,
        "side": unit.side,
        "status": unit.status,
        "carrier": unit.carrier or None,
        "passenger": unit.passenger or None,
        "dug_in": unit.dug_in,
        "ambush": unit.ambush and label(unit.ambush),
        "forfeit": unit.forfeit,
        "arrives_in": unit.owed,
        "steps": [write_step(step) for step in unit.steps],
        "postures": write_postures(unit.postures),
    }


def _contact(contact: Contact) -> Record:
    return {
        "id": contact.id,
        "hex": label(contact.hex),
        "level": contact.detail.name.lower(),
        "class": contact.unit_class,
        "type": contact.counter and contact.counter.type,
        "in_sight": contact.in_sight,
        "hits": min(contact.hits, HITS_TO_DESTROY),
        "destroyed": contact.destroyed,
    }


def _feature(feature: Feature) -> Record:
    return asdict(feature) | {"hex": label(feature.hex)}


def _particulars(event: Event) -> Record:
    match event:
        case Moved():
            return {"unit": event.unit, "to": label(event.to)}
        case Arrived():
            return {"unit": event.unit}
        case Noted():
            passenger = {"passenger": event.passenger} if event.passenger else {}
            return {"unit": event.unit, "note": event.note, "hex": label(event.hex), **passenger}
        case StepEnded():
            return _step(event)
        case Attack():
            return _attack(event)
        case Damaged():
            hits = min(event.hits, HITS_TO_DESTROY)
            return {"unit": event.unit, "hits": hits, "destroyed": event.destroyed}
        case SecondaryExplosions():
            return {"hex": label(event.hex)}
        case Sighting():
            return {"change": event.change, "contact": _contact(event.contact)}
        case FeatureChanged():
            return {"feature": _feature(event.feature), "gone": event.gone}
        case Initiative():
            return {"side": event.side, "die": event.die}


def _step(event: StepEnded) -> Record:
    return {
        "unit": event.unit,
        "step": write_step(event.step),
        "outcome": event.outcome,
        "hex": label(event.hex),
        "dropped": [write_step(step) for step in event.dropped],
    }


def _attack(attack: Attack) -> Record:
    record: Record = {
        "mode": attack.mode,
        "attackers": attack.attackers,
        "targets": attack.targets,
        "hex": label(attack.hex),
    }
    if attack.rolls is not None:
        record["rolls"] = [
            {
                "odds": r.odds,
                "die": r.die,
                "modifier": r.modifier,
                "result": r.result,
                "hits": r.hits,
            }
            for r in attack.rolls
        ]
    if attack.hits is not None:
        record["hits"] = min(attack.hits, HITS_TO_DESTROY)
    if attack.directions:
        record["directions"] = attack.directions
    return record
