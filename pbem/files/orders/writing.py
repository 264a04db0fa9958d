"""Orders as plain text that reads back the same."""

from typing import Any

from pbem.board.hexes import label
from pbem.model.orders import UNLIMITED, Condition, Orders, Postures, Step, Trigger, UnitOrder
from pbem.model.wording import spoken


def write_orders(orders: Orders) -> str:
    """A whole file, which is also valid YAML."""
    headers = {"game": orders.game, "side": orders.side}
    numbers = {"turn": orders.turn, "revision": orders.revision}
    lines = [f"{key}: {value}" for key, value in (headers | numbers).items() if value is not None]
    if not orders.ready:
        lines.append("ready: false")
    if orders.defaults.given():
        lines.append(f"defaults: {write_postures(orders.defaults)}")
    lines.append("units:" if orders.units else "units: {}")
    lines += [f"  {id}: {write_order(order)}" for id, order in orders.units.items()]
    return "\n".join(lines) + "\n"


def write_order(order: UnitOrder) -> str:
    return _order(order.steps, order.postures, bracketed=False)


def write_step(step: Step) -> str:
    """Among an order's steps, a change of posture needs `then` before it."""
    if step.postures:
        return " and ".join(_postures(step.postures, bracketed=True))
    parts = [spoken(step.verb), *map(label, step.hexes), step.unit, step.contact]
    if step.count is not None:
        aimed = step.hexes or step.contact
        parts.append(
            {1: "once"}.get(step.count, f"{step.count} times") if aimed else str(step.count)
        )
    return " ".join(part for part in parts if part)


def write_postures(postures: Postures) -> str:
    """Those that are given. Empty if none is."""
    return ", ".join(_postures(postures, bracketed=False))


def _order(steps: tuple[Step, ...] | None, postures: Postures, bracketed: bool) -> str:
    parts = _postures(postures, bracketed)
    if steps is not None:
        lead = "then " if steps and steps[0].postures else ""
        parts.insert(0, lead + ", then ".join(map(write_step, steps)) or "stop")
    return ", ".join(parts) or "carry on"


def _postures(postures: Postures, bracketed: bool) -> list[str]:
    given = postures.given()
    parts = [f"{spoken(key)} {_value(key, value)}" for key, value in given.items() if key != "when"]
    if postures.when == ():
        parts.append("when none")
    return parts + [_trigger(trigger, bracketed) for trigger in postures.when or ()]


def _value(name: str, value: Any) -> str:
    if isinstance(value, tuple):
        return " ".join(label(x) if isinstance(x, int) else x for x in value) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value == UNLIMITED:
        return "hold" if name == "contest" else "any"
    return str(value)


def _trigger(trigger: Trigger, bracketed: bool) -> str:
    """Without brackets, it runs to the next `when` or the end of the line."""
    body = _order(trigger.steps, trigger.postures, bracketed=True)
    changes = [trigger.postures, *(step.postures for step in trigger.steps or () if step.postures)]
    nested = any(postures.when is not None for postures in changes)
    if bracketed or nested or body.startswith("then "):
        body = f"({body})"
    return f"when {_condition(trigger.condition)} then {body}"


def _condition(condition: Condition) -> str:
    parts = []
    if condition.contact or condition.unit_class or condition.within:
        within = f"within {condition.within}" if condition.within else None
        parts.append(" ".join(filter(None, ["contact", condition.unit_class, within])))
    if condition.attacked:
        parts.append("attacked")
    if condition.hits is not None:
        parts.append(f"hits {condition.hits:g}")
    if condition.enemy_in is not None:
        parts.append(f"enemy in {label(condition.enemy_in)}")
    return " and ".join(parts)
