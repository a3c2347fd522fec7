"""What generals are worth where sides are open, in log-odds of winning, and what offers promise."""

from collections.abc import Collection, Iterable
from math import comb

from domain.bots.sanguosha.smart import measured
from domain.games import game_named
from domain.kernel.game import Setup


def strength(general: str | None, part: str) -> float:
    """`part` is one of `measured.PARTS`. A general that was never measured counts as average."""
    row = measured.STRENGTHS.get(general or "")
    return 0.0 if row is None else row[measured.PARTS.index(part)]


def pool_of(setup: Setup, less: Collection[str | None] = ()) -> list[str]:
    """The generals that the table may be offered."""
    game = game_named(setup.game)
    packed = {general for pack in game.packs(setup) for general in pack.characters}
    packed -= {*setup.options["banned"], *less}
    return [general.id for general in game.catalog(setup).characters if general.id in packed]


def expected_best(strengths: Iterable[float], drawn: int, floor: float | None = None) -> float:
    """Of so many drawn at random, where one as strong as `floor` is to be had anyway."""
    ranked = sorted(each if floor is None else max(each, floor) for each in strengths)
    drawn = min(drawn, len(ranked))
    if not drawn:
        return floor or 0.0
    ways = (comb(weaker, drawn - 1) * each for weaker, each in enumerate(ranked))
    return sum(ways) / comb(len(ranked), drawn)
