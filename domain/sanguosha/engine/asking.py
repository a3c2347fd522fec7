"""Questions that cards and skills put to a player."""

from collections.abc import Sequence
from itertools import filterfalse
from typing import Any

from domain.kernel.cards import Card, Seat, handles, partners_of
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
    vital: bool = False,
    secret: bool = False,
    follows: bool = False,
    fallback: int = -1,
) -> Prompt:
    return Prompt(
        seat,
        kind,
        tuple(options),
        say,
        wants,
        cause.about,
        cause.source,
        cause.on,
        cause.amount,
        cause.shown + shown,
        cause.occasion,
        vital,
        secret,
        follows,
        fallback,
        value=cause.value,
    )


def beyond_own(game: Engine, seat: Seat, offers: Sequence[Offer]) -> tuple[Card, ...]:
    """The offered cards that a prompt has to show, since they are not the seat's own."""
    player = game.table.players[seat - 1]
    cards: dict[int, Card] = {}
    for offer in offers:
        if offer.cards and offer.cards is not player.hand:
            for card in filterfalse(player.cards.__contains__, offer.cards):
                cards[card.key] = card
    return game.table.labels.shown(list(cards.values())) if cards else ()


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
    looking_at: Sequence[Card] = (),
    **rest: Any,
) -> Picked | None:
    """None if the seat declines or has no way to comply. `rest` are `Prompt`'s fields.

    A `secret` prompt is one whose being asked would give a hand away. One that is `looking_at`
    cards shows them, and is always asked, so that nobody else can tell what they are.
    """
    offers = [offer for offer in offers if offer.possible]
    anyway = looking_at or (game.asks_everyone and rest.get("secret"))
    # A demand for a gift is still noted as forced, so that a scenario can decline it.
    if not game.can_act(seat) or not (offers or anyway or (optional and do == "give")):
        return None
    options = [offer.option(game.table.labels, do) for offer in offers]
    kind = kind or (do if do in _KINDS_BY_ACTION else "target")
    rest["shown"] = beyond_own(game, seat, [Offer(looking_at), *offers])
    if optional or not offers:
        options.append(PASS)
    ask = game.ask if (optional and (offers or anyway)) or looking_at else game.ask_unless_forced
    answer = await ask(prompt(seat, kind, options, say, cause, **rest))
    if answer.option == len(offers):
        return None
    return offers[answer.option].picked(options[answer.option], answer)


async def pick_from(
    game: Engine, seat: Seat, owner: Seat, cards: Sequence[Card], count: int, say: str
) -> tuple[Card, ...]:
    """`count` of `owner`'s `cards`, or all if they are fewer. An unseen hand is picked blind."""
    if not cards or not game.can_act(seat):
        return ()
    count = min(count, len(cards))
    hand = () if owner in (seat, *partners_of(game.mode.partners, seat)) else game[owner].hand
    # Shuffled, or the order of the hand would tell which card came last.
    hidden = game.shuffled([card for card in cards if card in hand])
    in_sight = [card for card in cards if card not in hand]
    labels = game.table.labels
    among = handles(len(hidden)) + labels.of(in_sight)
    options = [Option("pick", cards=Pick(among, count, count))]
    cause = Grounds(game.work.id, seat, owner)
    asked = prompt(seat, "pick", options, say, cause, shown=labels.shown(in_sight), follows=True)
    answer = await game.ask_unless_forced(asked, hidden)
    return tuple([(*hidden, *in_sight)[among.index(each)] for each in answer.cards])
