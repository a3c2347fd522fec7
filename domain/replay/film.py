"""What the replay viewer plays: a finished match as each viewer saw it, one sentence a step."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from domain.audit.report import Substitution
from domain.audit.room import substitutions
from domain.bots.kinds import kinds_for, policy_for, quick_kind, reckoner_for
from domain.bots.odds import Odds, Reckoner
from domain.bots.seated import SeatedBot
from domain.kernel.cards import Seat, Viewer
from domain.kernel.events import KERNEL_TYPES, Event, Finished
from domain.kernel.game import Catalog, Turn
from domain.kernel.secrets import see
from domain.kernel.texts import Text
from domain.match.events import Dissolver
from domain.match.origin import Origin, origin_of
from domain.replay.inheritance import waits_in
from domain.replay.record import Record, Seated


class Step(Struct, frozen=True, omit_defaults=True):
    seq: int
    viewers: list[Viewer]
    """Most steps look alike from every seat, and are sent once."""
    events: list[dict[str, Any]]
    """What these viewers saw since their last step."""
    patch: Any
    """From their last view to this one. See `patch_between`."""
    turn: Turn
    landmark: str | None = None


class Film(Struct, frozen=True):
    game: str
    title: Text
    catalog: Catalog
    seats: tuple[Seated, ...]
    winners: tuple[Seat, ...]
    ending: str
    steps: list[Step]
    substitutions: list[Substitution]
    dissolved: Dissolver | None
    fork: Origin | None
    decisions: list[int]
    """The `seq` of each event after which play stood still, and so can go on in a fork."""
    has_odds: bool


class Beliefs(Struct, frozen=True):
    seqs: list[int]
    """The start of each turn, and the end of the match."""
    bots: dict[Seat, list[dict[Seat, dict[str, int]]]]
    """For each bot that keeps beliefs, at each of `seqs` while it lived: each seat's roles in %."""


class _Moment(NamedTuple):
    seq: int
    event: Event
    table: Any


def _moments(record: Record) -> Iterator[_Moment]:
    """The game's own events and the end, each with the table after it."""
    table = record.game.empty_table(record.setup)
    for seq, event in record.played:
        if type(event) not in KERNEL_TYPES:
            table = record.game.evolve(table, event)
            yield _Moment(seq, event, table)
        elif type(event) is Finished:
            yield _Moment(seq, event, table)


def film_of(record: Record, viewers: Sequence[Viewer]) -> Film:
    game = record.game
    views: dict[Viewer, Any] = dict.fromkeys(viewers)
    unsent: dict[Viewer, list[dict[str, Any]]] = {viewer: [] for viewer in viewers}
    steps: list[Step] = []
    for seq, event, table in _moments(record):
        is_end = type(event) is Finished
        landmark = None if is_end else game.landmark(event)
        first = len(steps)
        for viewer in viewers:
            visible = see(game, event, viewer)
            if visible is None:
                continue
            say = game.narrate(visible)
            shown = {**msgspec.to_builtins(visible), "seq": seq}
            unsent[viewer].append(shown if say is None else {**shown, "say": say})
            if say is None and landmark is None and not is_end:
                continue
            view = msgspec.to_builtins(game.view(table, viewer))
            patch, events = patch_between(views[viewer], view), unsent[viewer]
            views[viewer], unsent[viewer] = view, []
            for step in steps[first:]:
                if step.patch == patch and step.events == events:
                    step.viewers.append(viewer)
                    break
            else:
                steps.append(Step(seq, [viewer], events, patch, game.turn(table), landmark))
    catalog, end = game.lean_catalog(record.setup), record.end
    return Film(
        game.id,
        game.title,
        catalog,
        record.seats,
        end.winners,
        end.result,
        steps,
        substitutions(record),
        record.dissolved,
        origin_of(record.header, record.events),
        [record.played[wait - 1][0] for wait in waits_in(record) if wait],
        _reckoner(record) is not None,
    )


def patch_between(old: Any, new: Any) -> Any:
    """`[value]` replaces; an object holds a patch for each key or index that changed."""
    if old == new:
        return {}
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        pairs = [(key, old[key], value) for key, value in new.items()]
    elif isinstance(old, list | tuple) and isinstance(new, list | tuple) and len(old) == len(new):
        pairs = [(index, old[index], value) for index, value in enumerate(new)]
    else:
        return [new]
    return {str(key): patch_between(was, now) for key, was, now in pairs if was != now}


def beliefs_of(record: Record) -> Beliefs:
    """Made by showing today's bots what their seats saw, since a bot's memory is never stored."""
    game = record.game
    # No rule has vouched for the events of a match whose pack is missing, and bots count on that.
    known = () if game.lacks(record.setup) else kinds_for(game.id)
    kinds = {x.seat: quick_kind(game.id, x.bot) for x in record.seats if x.bot and x.bot in known}
    bots = [
        SeatedBot(policy_for(game.id, kind), game, record.setup, record.deal_seed, seat)
        for seat, kind in kinds.items()
    ]
    seqs: list[int] = []
    held: dict[Seat, list[dict[Seat, dict[str, int]]]] = {bot.seat: [] for bot in bots}
    played = [event for _, event in record.played]
    for seq, event, table in _moments(record):
        if type(event) is not Finished and game.landmark(event) != "turn":
            continue
        seqs.append(seq)
        until = bisect_right(record.played, seq, key=lambda pair: pair[0])
        in_play = game.seats_in_play(table)
        for bot in bots:
            if bot.seat in in_play:
                bot.observe(played[bot.observed : until])
                held[bot.seat].append(
                    {
                        seat: {role: round(100 * chance) for role, chance in chances.items()}
                        for seat, chances in bot.policy.beliefs(bot.memory).items()
                    }
                )
    return Beliefs(seqs, {seat: samples for seat, samples in held.items() if any(samples)})


def _reckoner(record: Record) -> Reckoner | None:
    """Without a pack's rules, nothing says what its skills do to distances."""
    return None if record.game.lacks(record.setup) else reckoner_for(record.game.id)


def odds_of(record: Record) -> Odds:
    """Empty if the game has no estimate, a pack is missing or fails, or no hands were dealt."""
    reckon = _reckoner(record)
    # Events that no rule vouches for may make no sense, and a pack's code may fail on a table that
    # play never asked it about. Neither must cost a replay its page.
    with suppress(Exception):
        if reckon is not None:
            return reckon(record.setup, record.played)
    return Odds([], [], [])
