"""Cards that count as others."""

from domain.sanguosha.kit import General
from tests.domain.sanguosha.trial_pack.wording import skill, twice

belle = General("belle", *twice("Belle"), "wu", hp=3, gender="female")
belle.has("jijiu")
zealot = General("zealot", *twice("Zealot"), "shu", hp=4)

blush = skill(belle, "blush", "Your spades count as hearts.", "compulsory")


@blush.counts_as
def as_a_heart(game, me, card, zone):
    return card.counting_as(suit="heart") if card.suit == "spade" else card


fervor = skill(zealot, "fervor", "Hearts in hand are Slashes that reach anyone.", "compulsory")
fervor.ignores_distance(
    lambda game, me, card, target: card.family == "slash" and card.face.suit == "heart"
)


@fervor.counts_as
def as_a_slash(game, me, card, zone):
    return card.counting_as(name="slash") if (zone, card.suit) == ("hand", "heart") else card


dry = skill(zealot, "dry", "Your Wines count as Slashes.", "compulsory")


@dry.counts_as
def as_no_wine(game, me, card, zone):
    return card.counting_as(name="slash") if card.name == "wine" else card
