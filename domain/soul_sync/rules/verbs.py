"""The verbs that cards and skills share. Each may ask a player, or set off a skill or trap."""

from abc import abstractmethod

from domain.kernel.cards import Card, Seat, handles
from domain.kernel.prompts import FollowUp, Option, Pick, Prompt
from domain.kernel.texts import Phrase
from domain.soul_sync import events as ev
from domain.soul_sync.designs import Trigger
from domain.soul_sync.limits import EQUIPMENT_LIMIT
from domain.soul_sync.rules.basics import Basics, by_name
from domain.soul_sync.skills import Happening, Moment
from domain.soul_sync.table import Zone


class Verbs(Basics):
    """Skills and traps are made of these verbs, so it is the script that ties them back in."""

    @abstractmethod
    async def trigger(self, moment: Moment, seat: Seat, what: Happening) -> None:
        """Gives one seat its skills of this moment."""

    @abstractmethod
    async def trap_window(self, when: Trigger, what: Happening) -> None:
        """Lets the others spring their traps."""

    async def damage(self, seat: Seat, amount: int, source: Seat) -> None:
        hp = self.table.player(seat).hp - amount
        self.emit(ev.Damaged(seat, amount, hp, source))
        if hp <= 0:
            self.remove(seat, source)
            self.finish_if_won()
        await self.trigger(Moment.DAMAGE_DEALT, source, Happening(source, seat, amount=amount))

    async def heal(
        self, seats: tuple[Seat, ...], amount: int, source: Seat, *, answerable: bool = True
    ) -> None:
        """Healing stops at the form's HP."""
        healed = []
        for seat in seats:
            player = self.table.player(seat)
            gain = min(amount, player.max_hp - player.hp)
            if gain > 0:
                self.emit(ev.Healed(seat, gain, player.hp + gain, source))
                healed.append(seat)
        if healed and answerable:
            await self.trap_window("heal", Happening(source, healed[0]))

    async def name_a_player(self, seat: Seat, skill: str, question: FollowUp) -> Seat:
        option = Option("pick", targets=question.targets)
        prompt = Prompt(seat, "pick", (option,), question.say, about=skill, follows=True)
        return (await self.ask_unless_forced(prompt)).targets[0]

    async def must_discard(
        self,
        seat: Seat,
        count: int,
        say: str,
        about: str | None = None,
        source: Seat | None = None,
    ) -> None:
        hand = self.table.player(seat).hand
        count = min(count, len(hand))
        if count <= 0:
            return
        prompt = Prompt(
            seat,
            "discard",
            (Option("discard", cards=self.pick_of(hand, count)),),
            say,
            about=about,
            source=source,
            amount=count,
            follows=source == seat,
        )
        self.discard(seat, self.picked(hand, (await self.ask_unless_forced(prompt)).cards))

    async def equip(self, seat: Seat, card: Card, origin: Zone) -> None:
        owner = seat if origin == "hand" else None
        self.move((card,), origin, "equipment", "equip", owner, seat)
        worn = self.table.player(seat).equipment
        if len(worn) <= EQUIPMENT_LIMIT:
            return
        options = (Option("discard", cards=self.pick_of(worn, 1)), Option("scrap_all"))
        answer = await self.ask(
            Prompt(seat, "overflow", options, "ask.overflow", about=card.name, fallback=0)
        )
        sent = self.picked(worn, answer.cards) or worn
        self.move(sent, "equipment", "graveyard", "overflow", owner=seat)
        await self.trigger(Moment.EQUIPMENT_SENT_AWAY, seat, Happening(seat, cards=sent))

    async def equip_by_search(self, seat: Seat, skill: str, zones: tuple[Zone, ...]) -> None:
        """The searcher sees one of each design in the list's order, and so not the deck's."""
        self.refill_deck()
        designs = self.table.designs
        found: list[tuple[Zone, Card]] = []
        for zone in zones:
            twins = by_name(getattr(self.table, zone))
            names = [n for n in designs if n in twins and designs[n].kind == "equipment"]
            found += [(zone, twins[name][0]) for name in names]
        if found:
            origin, card = await self._choose_found(seat, skill, zones, found)
            await self.equip(seat, card, origin)
        else:
            self.note(Phrase("note.nothing_found", source=seat))
        self.shuffle()

    async def _choose_found(
        self, seat: Seat, skill: str, zones: tuple[Zone, ...], found: list[tuple[Zone, Card]]
    ) -> tuple[Zone, Card]:
        by_handle = dict(zip(handles(len(found)), found, strict=True))
        options = [
            Option("pick", cards=Pick(among, 1, 1), mode=zone if len(zones) > 1 else None)
            for zone in zones
            if (among := tuple(handle for handle, (at, _) in by_handle.items() if at == zone))
        ]
        shown = tuple(Card(card.name, id=handle) for handle, (_, card) in by_handle.items())
        prompt = Prompt(
            seat, "pick", tuple(options), "ask.search", about=skill, shown=shown, follows=True
        )
        # Asked even with one card found: no question would tell the others what the deck holds.
        answer = await self.ask(prompt, tuple(card for _, card in found))
        return by_handle[answer.cards[0]]

    async def destroy_equipment(self, seat: Seat, count: int, about: str, source: Seat) -> None:
        worn = self.table.player(seat).equipment
        if not worn:
            return
        count = min(count, len(worn))
        prompt = Prompt(
            source,
            "pick",
            (Option("pick", cards=self.pick_of(worn, count)),),
            "ask.destroy",
            about=about,
            on=seat,
            amount=count,
            shown=self.table.labels.shown(worn),
        )
        doomed = self.picked(worn, (await self.ask_unless_forced(prompt)).cards)
        self.move(doomed, "equipment", "graveyard", "destroy", owner=seat)
        wreck = Happening(source, seat, about, cards=doomed)
        for other in self.table.others(seat):
            await self.trigger(Moment.OTHERS_EQUIPMENT_DESTROYED, other.seat, wreck)
        await self.trigger(Moment.OWN_EQUIPMENT_DESTROYED, seat, wreck)
