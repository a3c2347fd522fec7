"""Forms: generals that nobody plays, which a player holds in secret and can appear as."""

from typing import Final

from domain.kernel.cards import Seat
from domain.sanguosha.engine.book import KINGDOMS, GeneralRule
from domain.sanguosha.engine.dealing import free_generals
from domain.sanguosha.engine.engine import Engine
from domain.sanguosha.engine.marks import gain_skill, lose_skill
from domain.sanguosha.engine.offers import Offer, Picked
from domain.sanguosha.state.events import FormsDrawn, FormTaken

_LENT_TRAITS: Final = frozenset({"compulsory"})
"""A skill with any other trait is never lent."""


def spare_generals(game: Engine) -> list[str]:
    """Which they are is a secret; how many is not."""
    taken = {form for player in game.table.players for form in player.forms}
    return [general.id for general in free_generals(game) if general.id not in taken]


def draw_forms(game: Engine, seat: Seat, count: int) -> None:
    """Fewer once the pool runs out."""
    if game[seat].alive and (drawn := game.shuffled(spare_generals(game))[:count]):
        game.emit(FormsDrawn(seat, drawn, len(drawn)))


def other_forms(game: Engine, seat: Seat) -> list[Offer]:
    """One for each skill that a form can lend, apart from the one that is lent now."""
    now, abilities, offers = game[seat].form, game.book.abilities, []
    for general in _forms(game, seat):
        skills = game.mode.skills_for(game.book, general, None)
        lendable = [x for x in skills if _LENT_TRAITS.issuperset(abilities[x].traits)]
        for skill in lendable or (None,):
            if now is None or (now.general, now.skill) != (general.id, skill):
                offers.append(Offer(mode=skill, general=general.id))
    return offers


def take_form(game: Engine, seat: Seat, picked: Picked) -> None:
    """It lasts until the next, and works while the running skill does."""
    general = next(each for each in _forms(game, seat) if each.id == picked.general)
    if (old := game[seat].form) is not None and old.skill is not None:
        lose_skill(game, seat, old.skill, old.source)
    kingdom = general.kingdom if general.kingdom in KINGDOMS else None
    game.emit(FormTaken(seat, general.id, kingdom, general.gender, game.work.id, picked.mode))
    if picked.mode is not None:
        gain_skill(game, seat, picked.mode)


def _forms(game: Engine, seat: Seat) -> list[GeneralRule]:
    """In the order drawn."""
    return game.book.as_recorded(game.table.packs, game[seat].forms)
