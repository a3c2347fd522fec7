"""The verbs with which a card or skill asks a player something."""

from collections.abc import Sequence
from typing import Literal, TypedDict, Unpack

from msgspec.structs import replace

from domain.kernel.cards import Card, Seat, faces
from domain.kernel.prompts import PASS, FollowUp, Option, Pick
from domain.kernel.texts import SUIT_SIGNS
from domain.sanguosha.engine import asking, demands
from domain.sanguosha.engine.engine import Engine
from domain.sanguosha.engine.forecast import Warned, is_lethal, warn
from domain.sanguosha.engine.happenings import NO_GROUNDS, Damage, Grounds, Hit, Use, UsedCard
from domain.sanguosha.engine.movement import clear_away
from domain.sanguosha.engine.offers import Offer, Picked
from domain.sanguosha.engine.ways import Among, Need
from domain.sanguosha.state.events import Declared


class Terms(TypedDict, total=False):
    """What a question says about itself. It is about the running card or skill."""

    source: Seat
    on: Seat | None
    amount: int
    shown: tuple[Card, ...]
    """These four fill the slots of its text; `shown` fills `{cards}`."""
    during: Hit
    """The use that it belongs to, whose user and target are then `source` and `on`."""
    warns: Damage
    """What the player risks. It fills `{damage}` with what would land."""
    vital: bool | None
    """Passing may cost this seat its life; by default, if what it `warns` of is lethal."""
    optional: bool
    looking_at: Sequence[Card]
    """Cards that only this player sees. It is then asked even if they leave no choice."""
    secret: bool
    """Being asked would give a hand away."""
    follows: bool
    """It is a further question of the player's own action; by default, if the skill is theirs."""


class Questions(Engine):
    def _worded(self, say: str, terms: Terms) -> Warned:
        of_use = terms["during"].grounds() if "during" in terms else NO_GROUNDS
        cause = replace(
            of_use,
            about=self.work.id,
            source=terms.get("source", of_use.source),
            on=terms.get("on", of_use.on),
            amount=terms.get("amount", 0),
            shown=faces(terms["shown"]) if "shown" in terms else (),
        )
        is_lethal = False
        if "warns" in terms:
            say, cause, is_lethal = warn(self, say, cause, terms["warns"])
        vital = terms.get("vital")
        return say, cause, is_lethal if vital is None else vital

    async def choose(
        self, seat: Seat, say: str, *offers: Offer, do: str | None = None, **terms: Unpack[Terms]
    ) -> Picked | None:
        """None if the player declines, or no offer can be met. A forced pick is not asked.

        `do` is `discard`, `give`, `show` or `pick`, if that is what becomes of the cards.
        """
        say, cause, vital = self._worded(say, terms)
        return await asking.choose(
            self,
            seat,
            do or self.work.id,
            offers,
            say,
            cause,
            optional=terms.get("optional", False),
            looking_at=terms.get("looking_at", ()),
            vital=vital,
            secret=terms.get("secret", False),
            follows=terms.get("follows", seat == self.work.owner),
        )

    async def choose_cards(
        self,
        seat: Seat,
        say: str,
        do: str,
        cards: Sequence[Card],
        count: int = 1,
        **terms: Unpack[Terms],
    ) -> tuple[Card, ...]:
        """Exactly `count` of them, or none."""
        picked = await self.choose(seat, say, Offer(cards, count=(count, count)), do=do, **terms)
        return () if picked is None else picked.cards

    async def choose_player(
        self, seat: Seat, say: str, among: Sequence[Seat], **terms: Unpack[Terms]
    ) -> Seat | None:
        picked = await self.choose(seat, say, Offer(targets=among), **terms)
        return None if picked is None else picked.target

    async def choose_mode(
        self, seat: Seat, say: str, *modes: str | Literal[False], **terms: Unpack[Terms]
    ) -> str | None:
        """A mode that is not open is given as False."""
        picked = await self.choose(seat, say, *[Offer(mode=x) for x in modes if x], **terms)
        return None if picked is None else picked.mode

    async def name_victim(self, seat: Seat, attacker: Seat) -> Seat | None:
        """Aloud: someone whom that player could Slash, if there is one."""
        among = self.could_target(attacker, "slash") if self[attacker].alive else []
        victim = await self.choose_player(seat, "say.name_victim", among, on=attacker)
        if victim is not None:
            self.declare(seat, self.work.id, victim)
        return victim

    async def choose_suit(self, seat: Seat, say: str, **terms: Unpack[Terms]) -> str:
        """Aloud."""
        options, (say, cause, vital) = tuple(map(Option, SUIT_SIGNS)), self._worded(say, terms)
        answer = await self.ask(asking.prompt(seat, "suit", options, say, cause, vital=vital))
        self.declare(seat, options[answer.option].do)
        return options[answer.option].do

    def declare(self, seat: Seat, about: str, on: Seat | None = None) -> None:
        """Says something aloud or, with `on`, names a player for it."""
        self.emit(Declared(seat, about, on))

    async def poll(
        self,
        seats: Sequence[Seat],
        say: str,
        do: str | None = None,
        risks: Sequence[Damage] = (),
        **terms: Unpack[Terms],
    ) -> list[Seat]:
        """Asks them all at once, each unaware of the others' answers. Returns who said yes.

        It is vital to those for whom one of the `risks` would be lethal.
        """
        do, (say, cause, vital) = do or self.work.id, self._worded(say, terms)
        options, secret = (Option(do), PASS), terms.get("secret", False)
        at_risk = [x for x in seats if vital or any(is_lethal(self, x, risk) for risk in risks)]
        answers = await self.ask_all(
            [
                asking.prompt(
                    seat,
                    "invoke",
                    options,
                    say,
                    cause,
                    wants=do,
                    vital=seat in at_risk,
                    secret=secret,
                )
                for seat in seats
                if self.can_act(seat)
            ]
        )
        return [seat for seat, answer in answers.items() if answer.option == 0]

    async def may(self, seat: Seat, say: str, *offers: Offer) -> Picked | None:
        """One more "may" of the running skill. It is logged as a use."""
        skill = self.work.id
        picked = await asking.choose(
            self,
            seat,
            skill,
            offers or [Offer()],
            say,
            Grounds(skill),
            optional=True,
            kind="invoke",
            wants=skill,
        )
        if picked is not None:
            self.announce(seat, skill, picked.targets)
        return picked

    async def pick_from(
        self, seat: Seat, owner: Seat, cards: Sequence[Card], say: str = "say.pick.take"
    ) -> Card | None:
        """One of `owner`'s `cards`. Those in another's hand are picked blind."""
        picked = await asking.pick_from(self, seat, owner, cards, 1, say)
        return picked[0] if picked else None

    pick_several = asking.pick_from

    async def extra_target(self, seat: Seat, skill: str, among: Sequence[Seat]) -> Seat | None:
        """For a card that names its targets one by one: one more that `skill` allows."""
        offers, say = [Offer(targets=among)], "say.more_targets"
        picked = await asking.choose(
            self, seat, skill, offers, say, Grounds(skill), optional=True, follows=True
        )
        if picked is not None:
            self.announce(seat, skill)
        return None if picked is None else picked.target

    async def demand_use(
        self,
        seat: Seat,
        say: str,
        family: str,
        among: Among,
        *,
        anywhere: bool = False,
        alone: bool = False,
        announced: bool = False,
        **terms: Unpack[Terms],
    ) -> Use | None:
        """The player may use such a card on one of `among`, outside the play phase's limit.

        With `alone` it takes no further targets. With `announced`, the running skill is logged as
        used if they do.
        """
        say, cause, vital = self._worded(say, terms)
        need = Need(
            (family,),
            say,
            cause,
            aimed=True,
            among=among,
            alone=alone,
            anywhere=anywhere,
            vital=vital,
        )
        return await demands.demand_use(self, seat, need, self.work.id if announced else None)

    async def demand_play(self, seat: Seat, say: str, family: str, **terms: Unpack[Terms]) -> bool:
        if not demands.is_worth_asking(self, seat, (family,)):
            return False
        say, cause, vital = self._worded(say, terms)
        card = await demands.supply(self, seat, Need((family,), say, cause, False, vital=vital))
        if card is not None:
            await clear_away(self, card.cards)
        return card is not None

    async def call_on(self, me: Seat, helpers: Sequence[Seat], family: str) -> UsedCard | None:
        """Asks these players in turn to play a card that counts as mine."""
        need = Need((family,), "say.call", Grounds(self.work.id, me, me), used=False)
        for seat in helpers:
            if (card := await demands.supply(self, seat, need)) is not None:
                return card
        return None

    is_dodged = demands.is_dodged


def then_a_player(say: str, after: Seat, among: Sequence[Seat]) -> FollowUp:
    """For an offer's `then`: once `after` is its target, one of `among` is named."""
    return FollowUp(say, after, targets=Pick(tuple(among), 1, 1))


def then_cards(game: Engine, say: str, cards: Sequence[Card], *, as_many: bool = False) -> FollowUp:
    """For an offer's `then`: one of these cards is picked, or `as_many` as were picked before."""
    labels = game.table.labels
    pick = Pick(labels.of(cards), 1, len(cards) if as_many else 1)
    return FollowUp(say, cards=pick, as_many=as_many, shown=labels.shown(cards))
