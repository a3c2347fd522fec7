"""The course of a match: the picks, the deal, and the six phases of each turn."""

from itertools import cycle, islice

from domain.kernel.cards import Seat
from domain.kernel.notes import Passage
from domain.kernel.prompts import Option, Prompt
from domain.soul_sync import events as ev
from domain.soul_sync import limits
from domain.soul_sync.characters import CHARACTERS
from domain.soul_sync.rules import traps, triggers
from domain.soul_sync.rules.actions import idle_point
from domain.soul_sync.rules.phases import begin_phase, note_out
from domain.soul_sync.rules.verbs import Verbs
from domain.soul_sync.skills import Happening, Moment


class SoulSyncScript(Verbs):
    trigger = triggers.trigger
    trap_window = traps.trap_window

    async def advance(self) -> None:
        """`table.phase` is always the phase to run next; each phase ends by naming the next."""
        phase, me = self.table.phase, self.table.current
        if phase is None:
            await self._set_up()
        elif not self.alive(me):
            self._end_turn()
        elif phase == "prepare":
            # A recovery from a fault may have left one player standing.
            self.finish_if_won()
            await self._prepare(me)
        elif phase == "draw":
            await self._draw(me)
        elif phase == "end":
            await self._end(me)
        else:
            await idle_point(self, phase)

    def abandon(self) -> None:
        if self.table.phase is None:
            return
        self.move(self.table.resolving, "resolving", "graveyard", "spent")
        for player in self.table.players:
            if player.alive and player.hp <= 0:
                self.remove(player.seat, None)
            else:
                surplus = player.equipment[limits.EQUIPMENT_LIMIT :]
                self.move(surplus, "equipment", "graveyard", "overflow", owner=player.seat)
        self.remeasure()
        self.emit(self._next_turn())

    async def _set_up(self) -> None:
        seats = [player.seat for player in self.table.players]
        picks = list(islice(cycle(self.table.lineup), len(seats))) or await self._picks(seats)
        self.emit(ev.Revealed(tuple(CHARACTERS[pick].stats for pick in picks)))
        self.remeasure()
        self.shuffle()
        for seat in seats:
            player = self.table.player(seat)
            self.draw(seat, limits.STARTING_HAND - len(player.hand))
            self.change_ap(seat, limits.STARTING_AP - player.ap, "start")
        self.emit(ev.TurnBegan(1, 1))

    async def _picks(self, seats: list[Seat]) -> list[str]:
        options = tuple(Option(character) for character in CHARACTERS)
        answers = await self.ask_all(
            [
                Prompt(
                    seat, "character", options, "ask.character", fallback=(seat - 1) % len(options)
                )
                for seat in seats
            ]
        )
        return [options[answer.option].do for answer in answers.values()]

    async def _prepare(self, me: Seat) -> None:
        if self.trace is not None:
            self.note(Passage("prepare"))
        self.change_ap(me, limits.AP_PER_TURN, "prepare")
        for other in self.table.others(me):
            await self.trigger(Moment.OTHERS_TURN_START, other.seat, self._turn_start(me))
        await self.trap_window("turn", self._turn_start(me))
        player = self.table.player(me)
        if player.alive and player.synced:
            if player.ap >= limits.UPKEEP_AP:
                self.change_ap(me, -limits.UPKEEP_AP, "upkeep")
            else:
                triggers.revert(self, me)
        await self.trigger(Moment.OWN_TURN_START, me, Happening(me))
        if self.alive(me):
            begin_phase(self, "draw")

    def _turn_start(self, me: Seat) -> Happening:
        return Happening(me, me, amount=self.table.player(me).ap)

    async def _draw(self, me: Seat) -> None:
        draw = Happening(me, amount=1)
        await self.trigger(Moment.DRAWING, me, draw)
        self.draw(me, draw.amount)
        begin_phase(self, "main1")

    async def _end(self, me: Seat) -> None:
        self.change_ap(me, self.table.player(me).drained, "returned")
        player = self.table.player(me)
        self.change_ap(me, min(0, player.max_ap - player.ap), "capped")
        await self.must_discard(me, len(player.hand) - limits.HAND_LIMIT, "ask.discard.limit")
        self._end_turn()

    def _end_turn(self) -> None:
        self.finish_if_won()
        if self.trace is not None and not self.alive(self.table.current):
            note_out(self)
        turn = self._next_turn()
        if turn.round > limits.LAST_ROUND:
            self.finish(())
        self.emit(turn)

    def _next_turn(self) -> ev.TurnBegan:
        table = self.table
        following = table.others(table.current)
        seat = following[0].seat if following else table.current
        return ev.TurnBegan(seat, table.round + (seat <= table.current))
