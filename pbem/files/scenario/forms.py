"""The keys of a scenario file. These also make its JSON Schema."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from pbem.board.terrain import Edge
from pbem.files import limits
from pbem.files.forms import ANY_CASE, DIGITS, Form
from pbem.files.mistakes import MistakeError
from pbem.files.scenario.areas import Area, OneHex
from pbem.files.scenario.maps import MapForm
from pbem.files.scenario.rule_data import CounterForms, Row, Word
from pbem.files.text import folded
from pbem.files.vocabulary import checked_name
from pbem.model.counters import UnitClass
from pbem.model.units import HITS_TO_DESTROY
from pbem.model.wording import shown

FORT_DEFENCE = 20

_HEX = "[a-z]{1,2}[0-9]{1,3}"
_PHRASE = re.compile(
    rf" (?:(?:at )?(?P<at>{_HEX})|(?:in|zone) (?P<zone>{_HEX}(?: ?- ?{_HEX})?)"
    r"|aboard (?P<aboard>\S+)|(?:enters )?(?:on )?turn (?P<enters>\S+)|(?P<dug_in>dug[ _-]in)"
    r"|(?:with )?(?P<hits>[0-9.]+) hits?)(?= |$)"
)


def _unit_line(written: Any) -> Any:
    """`panther at A1, dug in` says what `{type: panther, at: A1, dug_in: yes}` does."""
    if not isinstance(written, str):
        return written
    text = folded(written.replace(",", " "))
    first = _PHRASE.search(text)
    done = first.start() if first else len(text)
    values = {"type": text[:done]}
    while done < len(text):
        found = _PHRASE.match(text, done)
        if not found or not found.lastgroup or found.lastgroup in values:
            fix = "Write a unit as 'panther at A1', 'panther in A1-C5' or 'rifle aboard truck1'."
            raise MistakeError(f"{shown(text[done:])} is not understood here.", fix)
        values[found.lastgroup] = "yes" if found["dug_in"] else found[found.lastgroup]
        done = found.end()
    return values


def _ranges(written: Any) -> Any:
    return re.findall(r"[^\s,/-]+", folded(written)) if isinstance(written, str) else written


def _shortening(ranges: list[int]) -> list[int]:
    if len(ranges) != 3 or ranges != sorted(ranges, reverse=True):
        raise MistakeError("'spotting' needs three ranges, longest first.", "Write [15, 10, 5].")
    return ranges


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _any_kill(value: Any) -> Any:
    return {"any": value} if isinstance(value, str) else value


def _fort(value: Any) -> Any:
    return value if isinstance(value, dict) else {"at": value}


def _map_file(value: Any) -> Any:
    return None if isinstance(value, str) and "\n" not in value.strip() else value


def _one_line(text: str) -> str:
    if not text.strip():
        raise MistakeError("This name is empty.")
    return " ".join(text.split())


def _in_halves(hits: float) -> float:
    if hits * 2 % 1 or hits >= HITS_TO_DESTROY:
        raise MistakeError(f"A unit cannot start with {hits:g} hits.", "Use 0.5, 1, 1.5 up to 3.5.")
    return hits


Name = Annotated[str, AfterValidator(checked_name)]
Title = Annotated[str, Field(max_length=limits.TITLE), AfterValidator(_one_line)]
Prose = Annotated[str, Field(max_length=10_000), AfterValidator(str.strip)]
Points = Annotated[float, Field(ge=-10_000, le=10_000), DIGITS]
Turn = Annotated[int, Field(ge=1, le=limits.TURNS), DIGITS]
Range = Annotated[int, Field(ge=0, le=99), DIGITS]
Class = Annotated[UnitClass, ANY_CASE]


def _one_or_more(kind: Any) -> BeforeValidator:
    return BeforeValidator(_as_list, json_schema_input_type=list[kind] | kind)


class UnitForm(Form):
    type: Word = Field(description="Its counter, such as panther.")
    at: OneHex | None = Field(None, description="Where it starts or enters.")
    zone: Area = Field((), description="Where its player may set it up, such as A1-F10.")
    enters: Turn | None = Field(None, description="The turn on which a reinforcement enters.")
    aboard: Word = Field("", description="The unit that carries it.")
    dug_in: bool = Field(False, description="It starts dug in.")
    hits: Annotated[float, Field(ge=0), DIGITS, AfterValidator(_in_halves)] = Field(
        0, description="Damage that it starts with."
    )


class FortForm(Form):
    at: Area
    defence: Annotated[int, Field(ge=1, le=999), DIGITS] = FORT_DEFENCE


class HoldForm(Form):
    name: Title | None = Field(None, description="As reports call it.")
    hexes: Area
    points: Points = Field(description="For each of its hexes held at the end.")


class ExitForm(Form):
    edge: Annotated[Edge, ANY_CASE]
    points: Points = Field(description="For each unit that leaves by it.")
    classes: Annotated[list[Class], _one_or_more(Class)] = Field([], description="Only these.")


Kills = dict[str, Points]
UnitEntry = Annotated[UnitForm, BeforeValidator(_unit_line, json_schema_input_type=UnitForm | str)]
FortEntry = Annotated[FortForm, BeforeValidator(_fort, json_schema_input_type=FortForm | str)]


class VictoryForm(Form):
    kills: Annotated[Kills, BeforeValidator(_any_kill, json_schema_input_type=Kills | float)] = (
        Field({"any": 1}, description="Points for an enemy destroyed, by type, class or any.")
    )
    hold: Annotated[list[HoldForm], _one_or_more(HoldForm)] = Field([], max_length=100)
    exit: Annotated[list[ExitForm], _one_or_more(ExitForm)] = Field([], max_length=100)
    bonus: Points = Field(0, description="Points that the side starts with.")


class SideForm(Form):
    nation: Word = Field("", description="Whose counters it uses, if not those of its name.")
    briefing: Prose = Field("", description="Only this side reads it.")
    zone: Area = Field((), description="The set-up zone of units that are given no place.")
    units: dict[Name, UnitEntry] = Field(min_length=1, max_length=limits.UNITS)
    mines: Area = ()
    blocks: Area = ()
    forts: Annotated[list[FortEntry], _one_or_more(FortEntry)] = Field([], max_length=100)
    victory: VictoryForm | None = Field(None, description="Only this side is told.")
    panic: Annotated[int, Field(ge=0, le=5), DIGITS] = Field(0, description="From 1 to 5.")
    attacker: bool = Field(False, description="Kampfpanzer: it counts as moving on turn 1.")


class ScenarioForm(Form):
    name: Title
    description: Prose = Field("", description="Both sides read it.")
    rules: Word = Field("panzerblitz", description="The rule set.")
    turns: Turn
    spotting: Annotated[
        list[Range],
        BeforeValidator(_ranges, json_schema_input_type=list[Range] | str),
        AfterValidator(_shortening),
    ] = Field([15, 10, 5], description="The ranges at which movement, class and type are seen.")
    map: Annotated[
        MapForm | None, BeforeValidator(_map_file, json_schema_input_type=MapForm | str)
    ] = Field(description="A map, or the name of a map file.")
    sides: dict[Name, SideForm] = Field(description="Two sides, by name.")
    data: str = Field("", description="A file of counters and tables to use instead.")
    counters: CounterForms = Field({}, description="Changed and new types, by nation.")
    tables: dict[str, dict[str, Row]] = Field({}, description="Changed cells, by table and row.")
