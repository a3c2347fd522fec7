"""The modes with the built-in packs."""

from domain.games import GAMES
from domain.kernel.events import Checkpoint
from domain.sanguosha.laying import Laying
from domain.scenarios.stage import Layout

IDENTITY = GAMES["identity"]
SMALL_MODES = ONE_ON_ONE, LANDLORD, DOUBLES = [
    GAMES[x] for x in ("one_on_one", "landlord", "doubles")
]
BOOK = IDENTITY.library.book


def lendable(book):
    """Each skill that a form can lend, with a general who has it."""
    never = {"lord", "limited", "awakening", "gained"}
    return {
        skill: general
        for general in book.generals.values()
        for skill in general.skills
        if general.id != "zuoci" and never.isdisjoint(book.abilities[skill].traits)
    }


def laid(game, seats, rng, *, pile=None, names=(), without=None, **options):
    """A set-up with all packs, and a log that ends before the first turn.

    `seats` have a scenario's keys, but `hand` is a number of cards from a shuffled deck. Those who
    are not seated or forms are banned. `pile` leaves only so many cards to draw, and cards of
    these `names` lie on top. The card that it is `without` is nowhere.
    """
    book = game.library.book
    used = {x for keys in seats for x in (keys.get("general"), *keys.get("forms", ()))}
    setup = game.settle(len(seats), {"packs": list(game.library.packs), **options}, None)
    setup.options["banned"] = sorted(book.generals.keys() - used)
    deck = [card for card in book.deck_and_tokens(setup.packs)[0] if card.name != without]
    rng.shuffle(deck)
    deck.sort(key=lambda card: card.name not in names)
    dealt = [{**keys, "hand": [deck.pop(0) for _ in range(keys["hand"])]} for keys in seats]
    opening = Laying(game, setup, Layout("game", tuple(dealt), tuple(deck[:pile]))).events()
    return setup, [*opening, Checkpoint(game.revision)]
