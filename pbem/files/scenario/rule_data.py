"""A rule set's counters and tables, and a scenario's changes to them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from pbem.files import shipped
from pbem.files.forms import ANY_CASE, DIGITS, Form, filled
from pbem.files.mistakes import Faults, MistakeError
from pbem.files.text import folded, plain
from pbem.files.yaml_reader import Node, read_yaml
from pbem.model.counters import Counter, Counters, Mobility, Tables, UnitClass
from pbem.model.wording import shown, suggestion

_PRINTED = ("name", "kind", "attack", "weapon", "range", "defence", "move")
_BY_MOVE = {0: Mobility.TOWED, 1: Mobility.FOOT}  # rule 1.4


def _by_position(*keys: str) -> Callable[[Any], Any]:
    def named(value: Any) -> Any:
        if not isinstance(value, list):
            return value
        if len(value) != len(keys):
            raise MistakeError(f"This needs {len(keys)} values.", f"Write [{', '.join(keys)}].")
        return dict(zip(keys, value, strict=True))

    return named


def _type_name(name: str) -> str:
    if not re.fullmatch("[a-z0-9][a-z0-9._-]{0,39}", name):
        fix = "Use up to 40 letters, digits and hyphens, as in 't-34c'."
        raise MistakeError(f"{shown(name)} cannot be the name of a type or a nation.", fix)
    return name


def _row(written: Any) -> list[str] | dict[str, str]:
    row = [written] if isinstance(written, str) else written or []
    if not all(isinstance(cell, str) for cell in (row.values() if isinstance(row, dict) else row)):
        raise MistakeError("A cell here is not plain text.", "Put quotes round a lone '-'.")
    return row


Word = Annotated[str, ANY_CASE]
TypeName = Annotated[str, AfterValidator(_type_name)]
Factor = Annotated[int, Field(ge=0, le=999), DIGITS]
Cell = str | int
Row = Annotated[
    list[str] | dict[str, str],
    PlainValidator(_row, json_schema_input_type=list[Cell] | dict[str, Cell] | Cell),
]


class KindForm(Form):
    unit_class: Annotated[UnitClass, ANY_CASE] = Field(alias="class")
    mobility: Annotated[Mobility, ANY_CASE]
    armoured: bool


class CounterForm(Form):
    like: Word | None = Field(None, description="The type whose other values it takes.")
    name: str | None = Field(None, max_length=40, description="As reports write it.")
    kind: Word | None = Field(None, description="Such as tank, gun or infantry.")
    attack: Factor | None = None
    weapon: Annotated[Literal["a", "h", "m", "i", "none", "A", "H", "M", "I"] | None, ANY_CASE] = (
        None
    )
    range: Factor | None = None
    defence: Annotated[int, Field(ge=1, le=999), DIGITS] | None = None
    move: Annotated[int, Field(ge=0, le=16), DIGITS] | None = None


CounterEntry = Annotated[
    CounterForm,
    BeforeValidator(_by_position(*_PRINTED), json_schema_input_type=CounterForm | list[Cell]),
]
CounterForms = dict[TypeName, dict[TypeName, CounterEntry]]
KindEntry = Annotated[KindForm, BeforeValidator(_by_position("class", "mobility", "armoured"))]


class TableForm(Form):
    cells: str = ""
    hint: str = ""
    columns: list[Word]
    rows: dict[str, Row]


class DataForm(Form):
    kinds: dict[str, KindEntry] = Field({})
    counters: CounterForms
    tables: dict[str, TableForm] = Field({})


@cache
def _shipped(rules: str) -> tuple[DataForm, Node]:
    source = f"{shipped.RULES}/{rules}.yaml"
    root = read_yaml(shipped.read(shipped.RULES, rules) or b"", source)
    return filled(DataForm, root, source), root


@dataclass(slots=True)
class RuleData:
    """It starts as the shipped data, whose tables give the shape and patterns of any others."""

    shapes: dict[str, TableForm]
    kinds: dict[str, KindForm]
    counters: Counters
    tables: Tables

    @classmethod
    def of(cls, rules: str) -> "RuleData":
        form, root = _shipped(rules)
        data = cls(form.tables, {}, {}, {})
        data._take(form, root, Faults(f"{shipped.RULES}/{rules}.yaml"))
        return data

    def replace(self, text: bytes, source: str) -> None:
        """Its counters stand in for all the others. Kinds and cells that it lacks stay."""
        root = read_yaml(text, source)
        self._take(filled(DataForm, root, source), root, Faults(source))

    def change_counters(self, forms: CounterForms, node: Node, faults: Faults) -> None:
        for nation, types in forms.items():
            with faults.at(node.find(nation).line):
                self.check_nation(nation)
                for type, form in types.items():
                    with faults.at(node.find(nation, type).line):
                        self.counters[nation][type] = self._counter(nation, type, form)

    def change_tables(self, forms: dict[str, dict[str, Row]], node: Node, faults: Faults) -> None:
        for table, rows in forms.items():
            with faults.at(node.find(table).line):
                self._fill(table, self._shape(table).columns, rows, node.find(table), faults)

    def check_nation(self, nation: str, otherwise: str = "") -> None:
        _check(nation, self.counters, "a nation of these rules", otherwise)

    def counter(self, nation: str, type: str) -> Counter:
        """By its type, or by the name that reports give it."""
        own = self.counters[nation]
        if type in own:
            return own[type]
        alike = [c for c in own.values() if _bare(type) in (_bare(c.type), _bare(c.name))]
        if len(alike) == 1:
            return alike[0]
        owner = next((other for other, types in self.counters.items() if type in types), None)
        fix = f"It is {owner}: copy it under 'counters', with 'like'." if owner else ""
        raise MistakeError(f"{shown(type)} is not a {nation} type.", fix or suggestion(type, own))

    def _take(self, form: DataForm, root: Node, faults: Faults) -> None:
        self.kinds |= form.kinds
        self.counters = {nation: {} for nation in form.counters}
        self.change_counters(form.counters, root.find("counters"), faults)
        for name, table in form.tables.items():
            with faults.at(root.find("tables", name).line):
                self._fill(
                    name, table.columns, table.rows, root.find("tables", name, "rows"), faults
                )
        faults.refuse()

    def _counter(self, nation: str, type: str, form: CounterForm) -> Counter:
        base = self._model(nation, form.like) if form.like else self.counters[nation].get(type)
        values = {key: getattr(base, key) for key in _PRINTED} if base else {"name": type}
        values |= form.model_dump(exclude_none=True, exclude={"like"})
        if missing := [key for key in _PRINTED if key not in values]:
            fix = suggestion(type, self.counters[nation], "Give them, or 'like' and another type.")
            raise MistakeError(f"The new type {shown(type)} lacks {', '.join(missing)}.", fix)
        _check(values["kind"], self.kinds, "a kind of counter")
        kind = self.kinds[values["kind"]]
        values["name"] = " ".join(values["name"].split()) or type
        values["weapon"] = values["weapon"].upper().replace("NONE", "")
        if values["attack"] and not values["weapon"]:
            raise MistakeError(f"{shown(type)} has an attack but no weapon.", "Use A, H, M or I.")
        return Counter(
            nation,
            type,
            unit_class=kind.unit_class,
            mobility=_BY_MOVE.get(values["move"], kind.mobility),
            armoured=kind.armoured,
            **values,
        )

    def _model(self, nation: str, type: str) -> Counter:
        owners = (other for other in (nation, *self.counters) if type in self.counters[other])
        return self.counter(next(owners, nation), type)

    def _shape(self, table: str) -> TableForm:
        _check(table, self.shapes, "a table of these rules")
        return self.shapes[table]

    def _fill(
        self, table: str, columns: list[str], rows: dict[str, Row], node: Node, faults: Faults
    ) -> None:
        shape = self._shape(table)
        for row, cells in rows.items():
            with faults.at(node.find(row).line):
                _check(row, shape.rows, f"a row of the {table} table")
                named = cells if isinstance(cells, dict) else _by_position(*columns)(cells)
                for column, cell in named.items():
                    _check(column, shape.columns, f"a column of the {table} table")
                    text = _cell(cell, shape)
                    self.tables.setdefault(table, {}).setdefault(row, {})[column] = text


def _cell(written: str, shape: TableForm) -> str:
    text = " ".join(plain(written).split())
    for cell in (text, text.upper(), text.lower()):
        if re.fullmatch(shape.cells, cell):
            return cell
    raise MistakeError(f"{shown(written)} cannot stand in this table.", f"Write {shape.hint}.")


def _check(name: str, known: Iterable[str], what: str, otherwise: str = "") -> None:
    if name not in known:
        raise MistakeError(f"{shown(name)} is not {what}.", suggestion(name, known, otherwise))


def _bare(name: str) -> str:
    return re.sub(r"[\W_]", "", folded(name))
