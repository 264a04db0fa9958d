"""Many computer games of one scenario, and what they add up to."""

import signal
from collections import Counter as Tally
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from math import sqrt
from multiprocessing import Pool
from statistics import NormalDist, fmean
from typing import Any, NamedTuple

from pbem.board.hexes import Hex, label
from pbem.bot import give_orders
from pbem.model.state import Scenario
from pbem.model.units import Status
from pbem.workshop.games import play_out

CONFIDENCE = 0.95


class Loss(NamedTuple):
    side: str
    name: str
    hex: Hex


class Record(NamedTuple):
    """Of one game."""

    winner: str | None
    scores: dict[str, float]
    losses: list[Loss]


def record(scenario: Scenario, seed: str) -> Record:
    state = play_out(scenario, dict.fromkeys(scenario.forces, give_orders), seed)
    assert state.result
    lost = [unit for unit in state.units().values() if unit.status is Status.DESTROYED]
    return Record(
        state.result.winner,
        {side: state.result.total(side) for side in state.forces},
        [Loss(unit.side, unit.counter.name, unit.hex) for unit in lost],
    )


@contextmanager
def playing(scenario: Scenario, games: int, seed: str, jobs: int) -> Iterator[Iterable[Record]]:
    """The same seed gives the same records in the same order, however many jobs there are."""
    seeds = [f"{seed}/{n}" for n in range(games)]
    if min(jobs, games) == 1:
        yield map(partial(record, scenario), seeds)
        return
    with Pool(min(jobs, games), _start_worker, (scenario,)) as pool:
        yield pool.imap(_play_in_worker, seeds)


# A worker keeps one copy for all its games, so that routes and odds are worked out once.
_worker_scenario: Scenario


def _start_worker(scenario: Scenario) -> None:
    global _worker_scenario
    _worker_scenario = scenario
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl-C the parent ends the pool


def _play_in_worker(seed: str) -> Record:
    return record(_worker_scenario, seed)


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's score interval, which unlike the usual one holds near 0 and 1."""
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    centre = successes + z * z / 2
    margin = z * sqrt(successes * (trials - successes) / trials + z * z / 4)
    return max((centre - margin) / (trials + z * z), 0), min(
        (centre + margin) / (trials + z * z), 1
    )


@dataclass(frozen=True)
class Summary:
    scenario: Scenario
    records: Sequence[Record]

    def wins(self, side: str | None) -> int:
        """Or for None, the draws."""
        return sum(game.winner == side for game in self.records)

    def score(self, side: str) -> float:
        return fmean(game.scores[side] for game in self.records)

    def losses(self, side: str) -> Mapping[str, tuple[float, int]]:
        """By type: how many are lost in an average game, and of how many."""
        fielded = Tally(unit.counter.name for unit in self.scenario.forces[side].units.values())
        lost = Tally(loss.name for loss in self._losses() if loss.side == side)
        return {name: (lost[name] / len(self.records), n) for name, n in sorted(fielded.items())}

    def deaths(self) -> Tally[Hex]:
        return Tally(loss.hex for loss in self._losses())

    def _losses(self) -> Iterator[Loss]:
        return (loss for game in self.records for loss in game.losses)

    def data(self) -> dict[str, Any]:
        return {
            "scenario": self.scenario.setting.name,
            "games": len(self.records),
            "wins": {side: self.wins(side) for side in self.scenario.forces},
            "draws": self.wins(None),
            "confidence": CONFIDENCE,
            "sides": {side: self._side_data(side) for side in self.scenario.forces},
            "deaths": {label(hex): count for hex, count in self.deaths().most_common()},
        }

    def _side_data(self, side: str) -> dict[str, Any]:
        wins, games, losses = self.wins(side), len(self.records), self.losses(side)
        return {
            "win_rate": round(wins / games, 4),
            "interval": [round(bound, 4) for bound in wilson(wins, games)],
            "mean_score": round(self.score(side), 2),
            "units": len(self.scenario.forces[side].units),
            "mean_losses": round(sum(lost for lost, _ in losses.values()), 2),
            "mean_losses_by_type": {name: round(lost, 2) for name, (lost, _) in losses.items()},
        }

    def lines(self) -> Iterator[str]:
        games, sides = len(self.records), self.scenario.forces
        width = max(len(side) for side in [*sides, "draws"])
        yield f"{self.scenario.setting.name}: {games} computer game{'s' * (games != 1)}\n"
        yield f"{'':{width}}   Wins  Share  {CONFIDENCE:.0%} interval  Mean score"
        for side in sides:
            wins = self.wins(side)
            interval = "{:.0%} to {:.0%}".format(*wilson(wins, games))
            share, score = wins / games, self.score(side)
            yield f"{side:{width}} {wins:6} {share:6.0%} {interval:>13} {score:11.1f}"
        yield f"{'draws':{width}} {self.wins(None):6} {self.wins(None) / games:6.0%}"
        for side, force in sides.items():
            losses = self.losses(side)
            total = sum(lost for lost, _ in losses.values())
            yield f"\nLost by {side} in an average game: {total:.1f} of {len(force.units)}"
            yield from (f"  {lost:4.1f} of {n:<3} {name}" for name, (lost, n) in losses.items())
        if worst := self.deaths().most_common(5):
            yield "\nDeadliest hexes: " + ", ".join(f"{label(hex)} ({n})" for hex, n in worst)
