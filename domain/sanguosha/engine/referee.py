"""What cards and skills are handed as `game`. Its verbs know which of them is running."""

from collections.abc import Callable, Sequence
from itertools import permutations
from typing import Literal

from domain.kernel.cards import Card, Seat
from domain.sanguosha.engine import (
    death,
    forms,
    health,
    judgement,
    marks,
    movement,
    phases,
    stargazing,
    turns,
    using,
)
from domain.sanguosha.engine.card_rules import CardRule
from domain.sanguosha.engine.contest import Contest
from domain.sanguosha.engine.happenings import Damage, Hit, Use
from domain.sanguosha.engine.offers import Offer
from domain.sanguosha.engine.questions import Questions
from domain.sanguosha.state.events import CardsMoved, CardsSeen, CardsShown, Mark, Reason, Until
from domain.sanguosha.state.places import HAND, Place


class Referee(Questions):
    # Health

    hurt = health.hurt
    pass_on = health.pass_on
    lose_hp = health.lose_hp
    recover = health.recover
    set_hp = health.set_hp
    change_max_hp = health.change_max_hp
    set_chained = health.set_chained
    turn_over = health.turn_over
    stand_up = health.stand_up
    kill = death.die

    def card_behind(self, damage: Damage) -> CardRule | None:
        """The card that it comes from, even down a chain or passed on; None for a skill's."""
        return self.book.cards.get(damage.about or self.work.id)

    # Moving cards

    discard = movement.discard
    clear_away = movement.clear_away
    recast = movement.recast
    arrange_top = stargazing.arrange_top
    put_back = stargazing.put_back

    @property
    def _skill(self) -> str | None:
        return None if self.work.owner is None else self.work.id

    def transfer(
        self,
        cards: Sequence[Card],
        to: Place,
        reason: Reason = "put",
        by: Seat | None = None,
        *,
        shown: bool = False,
        name: str | None = None,
    ) -> list[CardsMoved]:
        """For `move`. `name` is what the cards count as in a judgement area."""
        return movement.transfers(self, cards, to, reason, by, self._skill, shown=shown, name=name)

    async def move(self, *transfers: Sequence[CardsMoved]) -> None:
        """All at the same time."""
        await movement.move(self, [each for transfer in transfers for each in transfer])

    async def put(
        self, cards: Sequence[Card], to: Place, reason: Reason = "put", by: Seat | None = None
    ) -> None:
        await movement.put(self, cards, to, reason, by, self._skill)

    async def take_top(
        self, count: int, to: Place, by: Seat, reason: Reason = "put"
    ) -> tuple[Card, ...]:
        return await movement.take_top(self, count, to, reason, by, self._skill)

    async def draw(self, seat: Seat, count: int = 1, *, credited: bool = True) -> None:
        await movement.draw(self, seat, count, self._skill if credited else None)

    async def gain(self, seat: Seat, cards: Sequence[Card]) -> None:
        await self._to_hand(seat, cards, "gain", seat)

    async def give(self, giver: Seat, cards: Sequence[Card], to: Seat) -> None:
        await self._to_hand(to, cards, "give", giver)

    async def take(self, seat: Seat, cards: Sequence[Card], *, shown: bool = False) -> None:
        """From other players."""
        await self._to_hand(seat, cards, "take", seat, shown=shown)

    async def _to_hand(
        self, seat: Seat, cards: Sequence[Card], reason: Reason, by: Seat, *, shown: bool = False
    ) -> None:
        if self[seat].alive:
            about = self.work.id
            await self.move(
                movement.transfers(self, cards, HAND[seat], reason, by, about, shown=shown)
            )

    async def gain_topmost(self, seat: Seat, *tests: Callable[[Card], object]) -> None:
        """For each test, the draw pile's topmost card that passes it, if there is one."""
        found = [next(filter(test, self.table.deck), None) for test in tests]
        await self.gain(seat, [card for card in found if card is not None])

    async def take_one(self, seat: Seat, owner: Seat, cards: Sequence[Card]) -> None:
        if (card := await self.pick_from(seat, owner, cards)) is not None:
            await self.take(seat, [card])

    async def take_from_hands(self, seat: Seat, owners: Sequence[Seat]) -> None:
        """A card from each, in one move."""
        loot = [await self.pick_from(seat, owner, self[owner].hand) for owner in owners]
        await self.take(seat, [card for card in loot if card is not None])

    async def discard_one(self, seat: Seat, owner: Seat, cards: Sequence[Card]) -> bool:
        card = await self.pick_from(seat, owner, cards, "say.pick.discard")
        if card is not None:
            await self.discard(seat, [card])
        return card is not None

    async def must_discard(
        self, seat: Seat, count: int, source: Seat, among: Sequence[Card] | None = None
    ) -> tuple[Card, ...]:
        """`count` of the seat's cards, of its own choice; all of them if it has fewer."""
        own = self[seat].cards if among is None else among
        if not (count := min(count, len(own))):
            return ()
        cards = await self.choose_cards(
            seat, "say.discard", "discard", own, count, source=source, on=seat, amount=count
        )
        await self.discard(seat, cards)
        return cards

    async def equip(self, seat: Seat, card: Card, by: Seat) -> None:
        """It is not a use."""
        await movement.equip(self, seat, card, "put", by)

    async def swap(self, seats: Sequence[Seat], zone: Literal["hand", "equipment"]) -> None:
        """Two living players trade all that they have there, in one move."""
        if all(map(self.is_alive, seats)):
            gifts = [
                self.transfer(self.table.cards_at(Place(zone, x)), Place(zone, y), "give", x)
                for x, y in permutations(seats)
            ]
            await self.move(*gifts)

    async def relocate(self, seat: Seat, say: str) -> None:
        """The player may move a worn or delayed card to another for whom it replaces nothing."""
        offers, delayed = [], {}
        for owner in self.living():
            player, others = self[owner], self.others(owner)
            for card in player.equipment:
                slot = self.rule(card.name).kind
                offers.append(Offer([card], [x for x in others if self.worn(x, slot) is None]))
            for card, name in zip(player.judging, player.judging_as, strict=True):
                offers.append(
                    Offer([card], [x for x in others if self.can_lie_with(x, name, card)])
                )
                delayed[card] = name
        if (picked := await self.choose(seat, say, *offers, optional=True)) is not None:
            counts_as = delayed.get(picked.cards[0])
            place = Place("equipment" if counts_as is None else "judging", picked.target)
            await self.move(self.transfer(picked.cards, place, "put", seat, name=counts_as))

    def look_at(self, seat: Seat, owner: Seat, cards: Sequence[Card]) -> None:
        """Nobody else sees them."""
        self.emit(CardsSeen(owner, seat, tuple(cards), len(cards)))

    def show(self, seat: Seat, cards: Sequence[Card]) -> None:
        self.emit(CardsShown(seat, tuple(cards)))

    # Using cards, judgements and contests

    use_one_of = using.use_one_of
    retarget = using.retarget
    judge = judgement.judge
    judged_card = judgement.judged_card
    retry = judgement.retry

    def can_use_one_of(self, seat: Seat, cards: Sequence[Card]) -> bool:
        return bool(using.usable(self, seat, cards))

    async def use(
        self,
        user: Seat,
        name: str,
        targets: Sequence[Seat],
        cards: tuple[Card, ...] = (),
        *,
        nullifiable: bool = True,
    ) -> Use:
        """Made of `cards`, or of nothing. It is outside the limit, and nothing is checked."""
        is_itself = [self.face(card).name for card in cards] == [name]
        card = self.card(name, cards, None if is_itself else self.work.id)
        return await using.use_card(self, user, card, targets, nullifiable=nullifiable)

    def pierce(self, hit: Hit) -> None:
        """The target's armour is ignored until this hit has landed or missed."""
        if hit not in self.piercing:
            self.piercing.append(hit)

    def contest(self, seat: Seat, rival: Seat) -> Contest:
        return Contest(self, seat, rival)

    # Marks, skills and limits

    unmark = marks.unmark
    add_to_mark = marks.add_to_mark
    gain_skill = marks.gain_skill
    lose_skill = marks.lose_skill
    is_fresh = marks.is_fresh
    spend = marks.spend
    boundary = marks.boundary

    def mark(
        self,
        seat: Seat,
        name: str,
        until: Until = "game",
        *,
        by: Seat | None = None,
        value: int = 1,
        seen_by: Literal["all", "owner", "nobody"] = "nobody",
        on: Seat | None = None,
        about: str | None = None,
        card: Card | None = None,
    ) -> None:
        """Replaces the one of that name that `by`, or else the seat itself, made before."""
        ability = self.book.abilities.get(name)
        acts = ability is not None and ability.id != name
        mark = Mark(name, seat, by or seat, until, value, seen_by, on, about, card, acts=acts)
        marks.lay_mark(self, mark)

    # Forms

    spare_generals = forms.spare_generals
    draw_forms = forms.draw_forms
    other_forms = forms.other_forms
    take_form = forms.take_form

    # Phases and turns

    skip_phase = phases.skip_phase
    add_phase = phases.add_phase
    draw_more = phases.draw_more
    give_up_draw = phases.give_up_draw
    grant_turn = turns.grant_turn
    interrupt_turn = turns.interrupt_turn
