"""One unit's order, or one trigger's, as it is put together."""

from dataclasses import dataclass, field, replace
from typing import Any

from pbem.files import limits
from pbem.files.mistakes import MistakeError
from pbem.model.orders import UNCHANGED, Postures, Step, UnitOrder, Verb
from pbem.model.wording import spoken


@dataclass(slots=True)
class Draft:
    line: int
    depth: int = 0
    """How many triggers it lies within."""
    steps: list[Step] = field(default_factory=list)
    step_lines: list[int] = field(default_factory=list)
    postures: Postures = UNCHANGED

    def inner(self, line: int) -> "Draft":
        if self.depth == limits.TRIGGER_DEPTH:
            cause = f"These 'when' orders are nested over the limit of {self.depth} deep."
            raise MistakeError(cause, "", line)
        return Draft(line, self.depth + 1)

    def add_step(self, step: Step, line: int) -> None:
        if len(self.steps) == limits.STEPS:
            raise MistakeError(f"This order is over the limit of {limits.STEPS} steps.", "", line)
        self.steps.append(step)
        self.step_lines.append(line)

    def set_posture(self, name: str, value: Any, line: int) -> None:
        self.postures = _with(self.postures, name, value, line)

    def change_posture(self, name: str, value: Any, line: int, same_step: bool) -> None:
        """From this point of its steps on."""
        if same_step and self.steps and (last := self.steps[-1].postures):
            self.steps[-1] = Step(Verb.POSTURE, postures=_with(last, name, value, line))
        else:
            self.add_step(Step(Verb.POSTURE, postures=_with(UNCHANGED, name, value, line)), line)

    def order(self) -> UnitOrder:
        return UnitOrder(
            tuple(self.steps) or None, self.postures, self.line, tuple(self.step_lines)
        )


def _with(postures: Postures, name: str, value: Any, line: int) -> Postures:
    if name == "when" and postures.when and value:
        value = postures.when + value
    elif name in postures.given():
        fix = f"To change it on the way, make the second a step: 'then {spoken(name)} ...'."
        raise MistakeError(f"'{spoken(name)}' is given twice.", fix, line)
    if name == "when" and len(value) > limits.TRIGGERS:
        raise MistakeError(f"This is over the limit of {limits.TRIGGERS} 'when' orders.", "", line)
    return replace(postures, **{name: value})
