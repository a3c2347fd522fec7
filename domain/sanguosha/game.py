"""Each mode with the packs on offer, as the rest of the program knows a game."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Final, Literal

from domain.kernel.events import Event
from domain.kernel.game import Catalog, Game, Setup, Turn
from domain.sanguosha import options
from domain.sanguosha.declaring.pack import Pack
from domain.sanguosha.engine.engine import Engine
from domain.sanguosha.engine.mode import Mode
from domain.sanguosha.engine.script import SanguoshaScript
from domain.sanguosha.invariants import violations
from domain.sanguosha.library import Library
from domain.sanguosha.modes.doubles import DOUBLES
from domain.sanguosha.modes.identity import IDENTITY
from domain.sanguosha.modes.landlord import LANDLORD
from domain.sanguosha.modes.one_on_one import ONE_ON_ONE
from domain.sanguosha.packs import built_in_packs
from domain.sanguosha.state import events as ev
from domain.sanguosha.state.reducer import evolve
from domain.sanguosha.state.secrets import see
from domain.sanguosha.state.table import Table, empty_table
from domain.sanguosha.state.unseen import unseen_in_pile
from domain.sanguosha.summary import summarize
from domain.sanguosha.viewing import seen_by
from domain.sanguosha.words import course, explanations, narration, vocabulary

MODES: Final = (IDENTITY, ONE_ON_ONE, LANDLORD, DOUBLES)
REVISION: Final = 3

_FIRING: Final = (ev.SkillFired, ev.CardUsed, ev.CardPlayed, ev.CardsMoved)


@dataclass(frozen=True, kw_only=True)
class Sanguosha(Game[Table]):
    mode: Mode[Engine]
    library: Library

    def seats_in_play(self, table: Table) -> tuple[int, ...]:
        """Without building a view, since every view of a match asks."""
        return tuple([each.seat for each in table.players if each.alive or each.reserves])


def games_with(installed: Iterable[Pack]) -> list[Sanguosha]:
    """Raises `BadPack`."""
    words = {**vocabulary.TEXTS, **explanations.TEXTS, **narration.TEXTS}
    library = Library(built_in_packs(), installed, words, MODES)
    return [game_of(mode, library) for mode in MODES]


def game_of(mode: Mode[Engine], library: Library) -> Sanguosha:
    book, built_in = library.book, library.catalog_for(())
    usual = library.in_mode(mode, built_in)

    def adapted(found: Catalog) -> Catalog:
        return usual if found is built_in else library.in_mode(mode, found)

    whole = adapted(library.catalog)

    def catalog(setup: Setup | None) -> Catalog:
        return whole if setup is None else adapted(library.catalog_for(setup.packs))

    return Sanguosha(
        mode=mode,
        library=library,
        id=mode.id,
        family="sanguosha",
        title=mode.title,
        revision=REVISION,
        oldest_revision=1,
        min_seats=mode.seats[0],
        max_seats=mode.seats[-1],
        default_seats=mode.default_seats,
        option_fields=options.fields(mode, library),
        settle=partial(options.settle, mode, library),
        event_types=ev.EVENT_TYPES,
        empty_table=lambda x: empty_table(x.seats, options.options_of(x), options.packs_of(x)),
        evolve=evolve,
        script=partial(SanguoshaScript, mode, book),
        see=partial(see, mode.partners),
        view=partial(seen_by, book, mode.partners),
        turn=_turn,
        characters=lambda table: tuple(player.general for player in table.players),
        narrate=partial(narration.narrate, book.equipment),
        catalog=catalog,
        lean_catalog=lambda setup: library.lean(catalog(setup), options.packs_of(setup)),
        summarize=partial(summarize, mode),
        fired=_fired,
        firing_types=_FIRING,
        landmark=_landmark,
        violations=partial(violations, book),
        unseen_in_pile=unseen_in_pile,
        packs=lambda x: options.packs_of(x) if x else tuple(map(library.record, library.packs)),
        offered_packs=tuple(map(library.offer, library.packs)),
        pools=options.POOLS,
        lacks=lambda setup: library.lacks(options.packs_of(setup)),
        deck=lambda setup: book.deck(options.packs_of(setup)),
        partners=mode.partners,
        course=course.COURSE,
    )


def _turn(table: Table) -> Turn:
    return Turn(table.turn.current or None, table.turn.count, table.turn.round)


def _fired(event: Event) -> Iterable[str]:
    if type(event) is ev.CardsMoved:
        if event.source.zone == "outside" and event.to.zone == "equipment":
            return [card.name for card in event.cards]
    elif type(event) is ev.CardUsed or type(event) is ev.CardPlayed:
        return (event.card.name,)
    elif type(event) is ev.SkillFired:
        return (event.skill,)
    return ()


def _landmark(event: Event) -> Literal["turn", "death"] | None:
    return "turn" if type(event) is ev.TurnBegan else "death" if type(event) is ev.Died else None
