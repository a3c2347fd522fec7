"""A paired test of strength: each deal is played twice, with the two policies changing camps."""

from math import sqrt
from statistics import NormalDist
from typing import Any, Final

from domain.bots.kinds import camps_in
from domain.bots.policy import Policy
from domain.bots.selfplay import play_on
from domain.bots.tally import Tally
from domain.kernel.game import Game, Setup
from domain.kernel.play import Play
from domain.kernel.randomness import simulation_seed

_Z_95: Final = NormalDist().inv_cdf(0.975)


def play_paired(
    game: Game[Any], setup: Setup, seed: int, number: int, bot: Policy, against: Policy
) -> Tally:
    """Games 0 and 1 share a deal, as do 2 and 3. Seats in neither camp always play `against`.

    Where the players settle the camps, as by bidding, one policy does so for every seat in both
    games of a deal, so that each gets the same camp once. The two take turns at it by deal.
    """
    deal, camp = divmod(number, 2)
    secret = simulation_seed(seed, deal)
    play = Play(game, setup, secret)
    events = play.take_events()
    if camps_in(play) is None:
        play_on(play, events, secret, [(against, bot)[deal % 2]] * setup.seats, until=camps_in)
    camps = camps_in(play) or [None] * setup.seats
    play_on(play, events, secret, [bot if each == camp else against for each in camps])
    seats = list(enumerate(camps, 1))
    tally = Tally()
    tally.count(
        number,
        play,
        events,
        measured=[seat for seat, each in seats if each == camp],
        opponents=[seat for seat, each in seats if each == 1 - camp],
    )
    return tally


def win_rate(won: int, lost: int) -> tuple[float, float, float]:
    """The share won, and its 95% Wilson interval. With nothing decided, it could be anything."""
    decided = won + lost
    if not decided:
        return 0.5, 0.0, 1.0
    share, spread = won / decided, _Z_95**2 / decided
    centre = (share + spread / 2) / (1 + spread)
    margin = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return share, max(0.0, min(share, centre - margin)), min(1.0, max(share, centre + margin))
