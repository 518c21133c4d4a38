"""Holds the arena's intervals and its sequential test to matches whose truth is known."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from engines.arena.rating import PairedTally, Pairs, Sprt, score_of
from engines.bench import Figure

_MATCHES, _TESTS = 4000, 2000


@dataclass(frozen=True)
class World:
    """A game's result follows Elo's curve, from the lead plus what the opening gives a colour."""

    name: str
    draw_margin: float
    """The wider this margin in Elo is, the more games are drawn."""
    opening_bias: float

    def chances(self, lead: float) -> list[float]:
        """Return the chances that a pair of games scores 0, ½, 1, 1½ and 2."""
        one, other = (self._game(lead + bias) for bias in (self.opening_bias, -self.opening_bias))
        return [
            sum(one[at] * other[halves - at] for at in range(3) if 0 <= halves - at < 3)
            for halves in range(5)
        ]

    def with_elo(self, elo: float) -> list[float]:
        """Return the chances under which a match, however long, would show this Elo."""
        low, high = -5000.0, 5000.0
        while high - low > 1e-6:
            middle = (low + high) / 2
            is_short = Pairs(tuple(self.chances(middle))).score < score_of(elo)
            low, high = (middle, high) if is_short else (low, middle)
        return self.chances(low)

    def _game(self, lead: float) -> tuple[float, float, float]:
        loss, win = score_of(-lead - self.draw_margin), score_of(lead - self.draw_margin)
        return loss, 1 - loss - win, win


WORLDS = (
    World("no draws", 0, 0),
    World("60% draws", 240, 0),
    World("lopsided openings", 0, 350),
    World("draws and lopsided openings", 240, 350),
)


def coverage(world: World, elo: float, pairs: int, matches: int, random: Random) -> float:
    chances, covered = world.with_elo(elo), 0
    for _ in range(matches):
        drawn = random.choices(range(5), chances, k=pairs)
        counts = Pairs(tuple(map(drawn.count, range(5))))
        low, high = PairedTally(pairs=counts, distinct=counts).score_interval
        covered += low <= score_of(elo) <= high
    return covered / matches


def error_rate(world: World, test: Sprt, is_better: bool, trials: int, random: Random) -> float:
    chances, wrong = world.with_elo(test.elo1 if is_better else test.elo0), 0
    for _ in range(trials):
        counts = [0] * 5
        while (verdict := test.verdict(Pairs(tuple(counts)))) is None:
            counts[random.choices(range(5), chances)[0]] += 1
        wrong += verdict is not is_better
    return wrong / trials


def figures() -> Iterator[Figure]:
    random = Random(1)
    for world in WORLDS:
        for pairs in (10, 100, 1000):
            shares = [coverage(world, elo, pairs, _MATCHES, random) for elo in (0, 50, 200)]
            note = f"the worst of leads of 0, 50 and 200 Elo; the best {max(shares):.1%}"
            yield Figure(
                f"{world.name}: coverage, {pairs} pairs", 100 * min(shares), "%", note=note
            )
        for is_better, name in ((False, "false passes"), (True, "false failures")):
            rate = error_rate(world, Sprt(0, 30), is_better, _TESTS, random)
            yield Figure(f"{world.name}: {name}", 100 * rate, "%", note="0 against 30 Elo")
