"""The identity game, as the rest of the program knows it."""

from collections.abc import Iterable
from functools import cache
from typing import Final, Literal, get_args

from domain.identity import cards, explanations, generals  # noqa: F401  (they fill the book)
from domain.identity import events as ev
from domain.identity.deck import PACKS
from domain.identity.engine.book import ABILITIES, CARDS, GENERALS, TEXTS
from domain.identity.engine.dealing import KINGDOMS
from domain.identity.engine.script import IdentityScript
from domain.identity.invariants import violations
from domain.identity.narration import narrate
from domain.identity.options import FIELDS, MIN_SEATS, options_of, settle
from domain.identity.places import MAX_SEATS
from domain.identity.reducer import evolve
from domain.identity.secrets import see
from domain.identity.summary import summarize
from domain.identity.table import Table, empty_table
from domain.identity.view import view
from domain.kernel.events import Event
from domain.kernel.game import CardKind, Catalog, Character, Game, Turn
from domain.kernel.texts import Text

_FIRING: Final = frozenset({ev.SkillFired, ev.CardUsed, ev.CardPlayed, ev.CardsMoved})


@cache
def _catalog() -> Catalog:
    first_pack = {card.name: pack for pack in reversed(PACKS) for card in PACKS[pack]}
    order = dict.fromkeys(card.name for pack in PACKS.values() for card in pack)
    kinds = [
        CardKind(
            name,
            CARDS[name].kind,
            ABILITIES[name].reach if name in ABILITIES else 0,
            first_pack[name],
            CARDS[name].type,
        )
        for name in order
    ]
    kingdoms, packs = (*KINGDOMS, "god"), tuple(PACKS)
    by_kingdom = sorted(
        GENERALS.values(),
        key=lambda x: (kingdoms.index(x.kingdom), packs.index(x.pack), not x.offered_to_lord, x.id),
    )
    characters = [
        Character(x.id, x.hp, x.skills_as("lord"), x.kingdom, x.gender, x.pack, tuple(x.gains))
        for x in by_kingdom
    ]
    return Catalog(TEXTS, tuple(characters), tuple(kinds), get_args(ev.Role))


def _turn(table: Table) -> Turn:
    return Turn(table.turn.current or None, table.turn.count, table.turn.round)


def _fired(event: Event) -> Iterable[str]:
    if type(event) not in _FIRING:
        return ()
    if type(event) is ev.SkillFired:
        return (event.skill,)
    if type(event) is ev.CardUsed or type(event) is ev.CardPlayed:
        return (event.card.name,)
    if (
        type(event) is ev.CardsMoved
        and event.to.zone == "equipment"
        and event.source.zone == "outside"
    ):
        return [card.name for card in event.cards]
    return ()


def _landmark(event: Event) -> Literal["turn", "death"] | None:
    return "turn" if type(event) is ev.TurnBegan else "death" if type(event) is ev.Died else None


IDENTITY: Final = Game[Table](
    id="identity",
    title=Text("三国杀 · 身份局", "Sanguosha: Identity"),
    revision=2,
    oldest_revision=1,
    min_seats=MIN_SEATS,
    max_seats=MAX_SEATS,
    default_seats=5,
    option_fields=FIELDS,
    settle=settle,
    event_types=ev.EVENT_TYPES,
    empty_table=lambda setup: empty_table(setup.seats, options_of(setup)),
    evolve=evolve,
    script=IdentityScript,
    see=see,
    view=view,
    turn=_turn,
    characters=lambda table: tuple(player.general for player in table.players),
    narrate=narrate,
    catalog=lambda _: _catalog(),
    summarize=summarize,
    fired=_fired,
    landmark=_landmark,
    violations=violations,
)
