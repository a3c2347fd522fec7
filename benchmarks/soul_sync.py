"""Soul Sync's balance and early exits, its bots' strength and speed, and that no game aborts."""

import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import permutations, product

from benchmarks.harness import is_quick, method, report
from domain.bots.arena import play_paired, win_rate
from domain.bots.kinds import policy_for
from domain.bots.seated import SeatedBot
from domain.bots.selfplay import play_on, play_out
from domain.kernel.play import Play
from domain.kernel.randomness import simulation_seed
from domain.soul_sync.characters import CHARACTERS
from domain.soul_sync.events import Synced, TurnBegan
from domain.soul_sync.game import SOUL_SYNC

SEED = 2027
"""The deck and the bot were tuned on seeds below 1,000."""
SMART = policy_for(SOUL_SYNC.id, "smart")
ANY = "any"


def turns_begun(events):
    return Counter(event.seat for event in events if type(event) is TurnBegan)


def lineup_game(seats, number):
    """Goes through every order of distinct characters; a fifth and sixth seat repeat the first."""
    lineups = list(permutations(CHARACTERS, min(seats, len(CHARACTERS))))
    options = {"characters": lineups[number % len(lineups)]} if seats > 1 else {}
    setup = SOUL_SYNC.settle(seats, options, None)
    play, events = play_out(SOUL_SYNC, setup, simulation_seed(SEED, number), [SMART] * setup.seats)
    characters, end = SOUL_SYNC.characters(play.table), play.flow.end
    synced = {event.seat for event in events if type(event) is Synced}
    turns = turns_begun(events)
    counts = Counter(rounds=play.table.round, capped=end.result == "draw", aborted=len(play.faults))
    for seat, character in enumerate(characters, 1):
        counts[character, "played"] += 1
        counts[character, "won"] += seat in end.winners
        counts[character, "synced"] += seat in synced
        counts[seat] += seat in end.winners
        counts["no third turn"] += turns[seat] < 3 and not play.table.player(seat).alive
    return counts


def opening(seats, number, seed=SEED):
    """Who is out before their second turn, at a table where everyone follows the hints."""
    setup, secret = SOUL_SYNC.settle(seats, {}, None), simulation_seed(seed, number)
    play = Play(SOUL_SYNC, setup, secret)
    events = play.take_events()
    play_on(play, events, secret, [SMART] * seats, until=lambda play: play.table.round > 2)
    turns, counts = turns_begun(events), Counter()
    for seat, character in enumerate(SOUL_SYNC.characters(play.table), 1):
        out = turns[seat] < 2 and not play.table.player(seat).alive
        for group in product((seat, ANY), (character, ANY)):
            counts[group, "out" if out else "stayed"] += 1
    return counts


def paired_game(against, number):
    setup = SOUL_SYNC.settle(4, {}, None)
    tally = play_paired(SOUL_SYNC, setup, SEED, number, SMART, policy_for(SOUL_SYNC.id, against))
    return Counter(won=tally.won, lost=tally.lost)


def total(pool, game, games):
    return sum(pool.map(game, range(games), chunksize=25), Counter())


def balance(pool, seats, games):
    counts = total(pool, partial(lineup_game, seats), games)
    judged = seats == 4
    for character in CHARACTERS if seats % 2 == 0 else ():
        played = counts[character, "played"]
        won, synced = counts[character, "won"] / played, counts[character, "synced"] / played
        target = ("wins 15-35%, syncs 10%", 0.15 <= won <= 0.35 and synced >= 0.1) if judged else ()
        report(f"{seats} seats, {character}", f"wins {won:.1%}, syncs in {synced:.1%}", *target)
    if judged:
        by_seat = ", ".join(f"{counts[seat] / games:.1%}" for seat in range(1, seats + 1))
        report(f"{seats} seats, wins by seat", by_seat)
        third = counts["no third turn"] / (games * seats)
        report(f"{seats} seats, out before a third turn", f"{third:.1%}")
    capped = counts["capped"] / games
    figure = (
        f"{games} games, {counts['rounds'] / games:.1f} rounds on average, "
        f"{capped:.1%} at the round cap, {counts['aborted']} aborted"
    )
    report(f"{seats} seats", figure, "under 1%, none", capped < 0.01 and not counts["aborted"])


def early_exits(pool, seats, games):
    counts = total(pool, partial(opening, seats), games)
    judged = seats == 4
    groups = product((ANY, *range(1, seats + 1)), (ANY, *CHARACTERS)) if judged else [(ANY, ANY)]
    for group in groups:
        out, stayed = counts[group, "out"], counts[group, "stayed"]
        rate, low, high = win_rate(out, stayed)
        what = "{} seats, out before a second turn, seat {}, character {}".format(seats, *group)
        figure = f"{out} of {out + stayed}, {rate:.1%} ({low:.1%} to {high:.1%})"
        report(what, figure, *(("under 5%", high < 0.05) if judged else ()))


def decision_seconds(games):
    setup = SOUL_SYNC.settle(6, {}, None)
    for number in range(games):
        seed = simulation_seed(SEED, number)
        play = Play(SOUL_SYNC, setup, seed, strict=True)
        bots = {seat: SeatedBot(SMART, SOUL_SYNC, setup, seed, seat) for seat in range(1, 7)}
        events = play.take_events()
        while prompts := play.flow.prompts:
            began = time.process_time()
            answer = bots[prompts[0].seat].decide(events, play.table, prompts[0])
            yield time.process_time() - began
            play.answer(prompts[0].seat, answer)
            events += play.take_events()


def main():
    games = 48 if is_quick() else 2000
    with ProcessPoolExecutor() as pool:
        for seats in range(1, 7):
            balance(pool, seats, games if seats == 4 else games // 2)
        for seats in range(2, 7):
            early_exits(pool, seats, games if seats == 4 else games // 4)
        for against, target in (("basic", 0.58), ("random", 0.85)):
            counts = total(pool, partial(paired_game, against), games)
            rate, low, high = win_rate(counts["won"], counts["lost"])
            figure = f"{rate:.1%} ({low:.1%} to {high:.1%})"
            report(f"smart against {against}", figure, f"{target:.0%}", rate >= target)
    seconds = list(decision_seconds(games // 20))
    mean, worst = 1000 * sum(seconds) / len(seconds), 1000 * max(seconds)
    report("Mean decision", f"{mean:.3f} ms", "1 ms", mean < 1)
    report("Slowest decision", f"{worst:.1f} ms", "50 ms", worst < 50)
    method(f"""Smart bots and the standard deck. Characters are distinct as far as the seats allow,
        and go through every seating order; rates are per seat played. Early exits: the bots pick
        the characters, and the target is judged by the top of each 95% Wilson interval.
        Strength: {games} paired four-seat games against each opponent, seats alternating,
        characters picked by the bots.
        A decision's CPU time, at six seats, includes building the view.""")


if __name__ == "__main__":
    main()
