"""How strong, how perceptive and how quick Sanguosha's `smart` bot is."""

import gc
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from statistics import mean, stdev

from benchmarks.harness import is_quick, method, report
from domain.bots.arena import win_rate
from domain.bots.kinds import camps_in, policy_for
from domain.bots.seated import SeatedBot
from domain.bots.selfplay import play_on
from domain.kernel.play import Play
from domain.kernel.randomness import simulation_seed
from domain.sanguosha.state.events import RoundBegan
from services.selfplay.runs import Matchup, run_games
from tests.support.sanguosha import IDENTITY, LANDLORD, SMALL_MODES

SEED = 2027
"""Tuning and the generals' ratings use seeds below 1,000."""
TARGETS = {"basic": 0.62, "random": 0.90}
SMALL_MODE_TARGET = 0.65


def strength(seats, games):
    setup = IDENTITY.settle(seats, {}, None)
    for against, target in TARGETS.items():
        arena(f"{seats} seats", setup, against, games, target)


def arena(what, setup, against, games, target):
    tally = run_games(Matchup(setup, SEED, "smart", against), games)
    rate, low, high = win_rate(tally.won, tally.lost)
    figure = f"{rate:.1%} ({low:.1%} to {high:.1%}); {rates(tally, 'role')}; {tally.draws} drawn"
    report(f"{what}, against {against}", figure, f"{target:.0%}", rate >= target)


def small_modes(games):
    for game in SMALL_MODES:
        for what, options in (("default", {}), ("all", {"packs": list(game.library.packs)})):
            setup = game.settle(game.default_seats, options, None)
            arena(f"{game.id}, {what} packs", setup, "basic", games, SMALL_MODE_TARGET)


def bidders_score(number):
    """One seat bids as `smart` and the others as `basic`. Then `smart` plays all three."""
    setup, seed, seat = LANDLORD.settle(3, {}, None), simulation_seed(SEED, number), number % 3 + 1
    smart, basic = (policy_for(LANDLORD.id, kind) for kind in ("smart", "basic"))
    play = Play(LANDLORD, setup, seed, strict=True)
    events = play.take_events()
    play_on(play, events, seed, [smart if x == seat else basic for x in (1, 2, 3)], camps_in)
    play_on(play, events, seed, [smart] * 3)
    stake, winners = LANDLORD.summarize(setup, events).seats[seat - 1].stake, play.flow.end.winners
    return stake if seat in winners else -stake * bool(winners)


def bidding(games):
    with ProcessPoolExecutor() as pool:
        scores = list(pool.map(bidders_score, range(games), chunksize=20))
    margin = 1.96 * stdev(scores) / games**0.5
    report("landlord, score a game from bidding alone", f"{mean(scores):+.2f} ± {margin:.2f}")


def rates(tally, aspect):
    shares = {id_: r["won"] / r["played"] for id_, r in tally.records(aspect).items()}
    return ", ".join(f"{id_} {shares[id_]:.0%}" for id_ in sorted(shares, key=shares.get)[::-1])


def watch(setup, number, others, guesses, seconds):
    """Plays a game, timing the smart seats and noting their guesses as round 3 ends."""
    seed = simulation_seed(SEED, number)
    play = Play(IDENTITY, setup, seed, strict=True)
    kinds = ["smart" if camp == number % 2 else others for camp in camps_in(play)]
    bots = [
        SeatedBot(policy_for("identity", kind), IDENTITY, setup, seed, seat)
        for seat, kind in enumerate(kinds, 1)
    ]
    events = play.take_events()
    while prompts := play.flow.prompts:
        seat = prompts[0].seat
        began = time.process_time()
        answer = bots[seat - 1].decide(events, play.table, prompts[0])
        if kinds[seat - 1] == "smart":
            seconds.append(time.process_time() - began)
        play.answer(seat, answer)
        fresh = play.take_events()
        if RoundBegan(4) in fresh:
            until_then = events + fresh[: fresh.index(RoundBegan(4))]
            for bot, kind in zip(bots, kinds, strict=True):
                if kind == "smart" and play.table[bot.seat].alive:
                    bot.catch_up(until_then)
                    guesses.update(guessed(bot, play.table))
        events += fresh


def guessed(bot, table):
    for seat, odds in bot.policy.beliefs(bot.memory).items():
        player = table[seat]
        if player.alive and not player.revealed and seat != bot.seat:
            yield "role", max(odds, key=odds.get) == player.role
            yield "rebel", (odds["rebel"] > 0.5) == (player.role == "rebel")


def insight(seats, games, seconds):
    setup = IDENTITY.settle(seats, {}, None)
    for others in ("smart", "basic"):
        guesses = Counter()
        for number in range(games):
            watch(setup, number, others, guesses, seconds)
        role, rebel = (
            guesses[what, True] / max(1, guesses[what, True] + guesses[what, False])
            for what in ("role", "rebel")
        )
        figure = f"{role:.1%} (rebel or not: {rebel:.1%})"
        report(f"{seats} seats, sides named among {others} bots", figure, "80%", role >= 0.8)


def main():
    games = 20 if is_quick() else 2000
    # A full collection walks all that the harness has imported, which is no cost of a decision.
    gc.freeze()
    seconds = []
    for seats in (5, 8):
        strength(seats, games)
        insight(seats, games // 10, seconds)
    average, worst = 1000 * sum(seconds) / len(seconds), 1000 * max(seconds)
    report("Mean decision", f"{average:.2f} ms", "1 ms", average < 1)
    report("Slowest decision", f"{worst:.1f} ms", "50 ms", worst < 50)
    small_modes(games // 2)
    bidding(games // 2)
    method(f"""{games} paired identity games for each opponent and table size, with default options;
        the renegade is always the opponent's kind. Sides: {games // 10} games each; as round 3
        ends, every living smart seat names the likeliest of loyalist, rebel and renegade for each
        other living hidden seat. A decision's CPU time includes building the view and observing the
        events since the seat's last one; objects made at import are frozen out of garbage
        collection. The other modes: {games // 2} paired games for each figure, leaving out draws.
        Bidding: {games // 2} games in which one seat, in rotation, bids as smart and two as basic,
        and smart then plays all three.""")


if __name__ == "__main__":
    main()
