import pytest

from pbem.rules.kampfpanzer import combat, movement, sight
from tests.rules.invariants import as_bytes
from tests.rules.worlds import random_game, random_scenario


def look_everywhere(field, units, *vacated):
    field.stirred = True
    sight.spot(field)


@pytest.mark.parametrize("seed", range(12))
def test_looking_only_near_a_change_misses_nothing(seed, monkeypatch):
    def game():
        turns = random_game(random_scenario(seed, "kampfpanzer"), seed)
        return [as_bytes(played) for *_, played in turns]

    near = game()
    for module in (combat, movement, sight):
        monkeypatch.setattr(module, "spot_near", look_everywhere)
    assert game() == near
