"""The rules: no I/O, clock or global state. Each rule set is a subpackage. Start at `turn`."""

from importlib import import_module

from pbem.rules.ruleset import RuleSet

RULE_SETS = ("panzerblitz", "kampfpanzer")


def rule_set(name: str) -> RuleSet:
    """Loaded on demand, so that a command pays only for the one that it plays."""
    rules: RuleSet = import_module(f"{__name__}.{RULE_SETS[RULE_SETS.index(name)]}").RULES
    return rules
