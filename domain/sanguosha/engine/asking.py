"""Questions that cards and skills put to a player."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import astuple

from domain.kernel.cards import Card, Seat, handles
from domain.kernel.prompts import PASS, Option, Pick, Prompt
from domain.sanguosha.engine.engine import Engine
from domain.sanguosha.engine.happenings import Grounds
from domain.sanguosha.engine.offers import Offer, Picked

_KINDS_BY_ACTION = ("discard", "give", "show", "pick")


def prompt(
    seat: Seat,
    kind: str,
    options: Sequence[Option],
    say: str,
    cause: Grounds,
    *,
    wants: str | None = None,
    shown: tuple[Card, ...] = (),
    **rest: Any,
) -> Prompt:
    about, source, on, amount, occasion, _, in_question, rest["value"], _ = astuple(cause)
    cards = in_question + shown
    return Prompt(
        seat, kind, tuple(options), say, wants, about, source, on, amount, cards, occasion, **rest
    )


def beyond_own(game: Engine, seat: Seat, offers: Sequence[Offer]) -> tuple[Card, ...]:
    """The offered cards that a prompt has to show, since they are not the seat's own."""
    player = game[seat]
    cards: dict[int, Card] = {}
    for offer in offers:
        if offer.cards and offer.cards is not player.hand:
            own = player.cards
            cards |= {card.key: card for card in offer.cards if card not in own}
    return game.table.labels.shown(list(cards.values()))


async def choose(
    game: Engine,
    seat: Seat,
    do: str,
    offers: Sequence[Offer],
    say: str,
    cause: Grounds,
    *,
    optional: bool = False,
    kind: str | None = None,
    **rest: Any,
) -> Picked | None:
    """None if the seat declines or has no way to comply. `rest` are `Prompt`'s fields.

    A `secret` prompt is one whose being asked would give a hand away.
    """
    offers = [offer for offer in offers if offer.possible]
    if not game.can_act(seat) or not (offers or (game.asks_everyone and rest.get("secret"))):
        return None
    options = [offer.option(game.table.labels, do) for offer in offers]
    kind = kind or (do if do in _KINDS_BY_ACTION else "target")
    rest["shown"] = beyond_own(game, seat, offers)
    if optional:
        answer = await game.ask(prompt(seat, kind, [*options, PASS], say, cause, **rest))
    else:
        answer = await game.ask_unless_forced(prompt(seat, kind, options, say, cause, **rest))
    if answer.option == len(offers):
        return None
    return offers[answer.option].picked(options[answer.option], answer)


async def choose_cards(
    game: Engine,
    seat: Seat,
    do: str,
    cards: Sequence[Card],
    count: int,
    say: str,
    cause: Grounds,
    **rest: Any,
) -> tuple[Card, ...]:
    """Exactly `count` of them, or none."""
    offer = Offer(cards, count=(count, count))
    picked = await choose(game, seat, do, [offer], say, cause, **rest)
    return () if picked is None else picked.cards


async def pick_from(
    game: Engine, seat: Seat, owner: Seat, cards: Sequence[Card], about: str, say: str
) -> Card | None:
    """One of `owner`'s `cards`. Those in another's hand are picked blind."""
    if not cards or not game.can_act(seat):
        return None
    hand = game[owner].hand if owner != seat else ()
    # Shuffled, or the order of the hand would tell which card came last.
    hidden = game.shuffled([card for card in cards if card in hand])
    in_sight = [card for card in cards if card not in hand]
    labels = game.table.labels
    among = handles(len(hidden)) + labels.of(in_sight)
    options = [Option("pick", cards=Pick(among, 1, 1))]
    cause = Grounds(about, seat, owner)
    asked = prompt(seat, "pick", options, say, cause, shown=labels.shown(in_sight), follows=True)
    answer = await game.ask_unless_forced(asked, hidden)
    return (*hidden, *in_sight)[among.index(answer.cards[0])]
