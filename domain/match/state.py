"""A match at one point of its log, and whom it waits for."""

from typing import Any, Literal, NamedTuple

from domain.kernel.cards import Seat
from domain.kernel.flow import Flow
from domain.kernel.game import Game
from domain.kernel.prompts import Prompt
from domain.match.ahead import chosen_ahead
from domain.match.members import Member
from domain.match.orders import NO_ORDERS, Ruling, ruling
from domain.match.room import Room


class State(NamedTuple):
    game: Game[Any]
    room: Room
    table: Any
    flow: Flow

    def is_outside_turn(self, seat: Seat) -> bool:
        return self.game.turn(self.table).current not in (None, seat)

    def partner_at(self, place: int) -> Member | None:
        """The chosen one until the seats are drawn, and then whoever has the partner's seat."""
        if not self.game.partners:
            return None
        if self.room.status in ("open", "cancelled"):
            return self.room.partner_of(self.room.at(place))
        return next(map(self.room.at, self.game.partners_of(place)), None)

    def handling(self, prompt: Prompt) -> Ruling:
        """The answer that a standing order gives, or who must give one."""
        member = self.room.at(prompt.seat)
        if not member.is_playing_person:
            return "bot"
        decided: Ruling = "ask"
        # Whoever began an action finishes it.
        if member.orders != NO_ORDERS and not (prompt.follows and member.answered_in_person):
            decided = chosen_ahead(member.orders, prompt, self.game, self.table) or ruling(
                member.orders, prompt, outside_turn=self.is_outside_turn(prompt.seat)
            )
        return "bot" if decided == "ask" and member.away else decided

    def prompts_for(self, who: Literal["ask", "bot"]) -> list[Prompt]:
        if self.room.missing_pack is not None or (who == "bot" and self.room.grace is not None):
            return []
        return [prompt for prompt in self.flow.prompts if self.handling(prompt) == who]

    def living_people(self) -> tuple[Seat, ...]:
        """Those who have not conceded. One who has a character in reserve counts as living."""
        living = self.game.seats_in_play(self.table)
        return tuple(seat for seat in living if self.room.at(seat).is_playing_person)

    def is_deserted(self) -> bool:
        """Some people are still alive, and bots have taken over from them all."""
        living = self.living_people()
        return bool(living) and all(self.room.at(seat).away for seat in living)

    def owed_grace(self) -> list[str]:
        """The players for whom the bots would wait now, if they had the table open."""
        room = self.room
        owed = {seat for seat, m in enumerate(room.members, 1) if m.away and not m.had_grace}
        if not owed or room.status != "playing" or room.missing_pack or not self.is_deserted():
            return []
        living = self.living_people()
        # A wait is public. A lone person's absence is too, since bots never keep a table waiting.
        if len(living) > 1 and not all(room.at(seat).seems_away for seat in living):
            return []
        return [player for seat in living if seat in owed and (player := room.at(seat).player)]

    def on_autopilot(self) -> list[str]:
        """The living players who chose it, while no living person plays."""
        members = self.room.members
        if self.room.status != "playing" or not any(member.autopilot for member in members):
            return []
        living = map(self.room.at, self.living_people() if self.is_deserted() else ())
        return [member.player for member in living if member.autopilot and member.player]

    def undecided_voters(self) -> tuple[Seat, ...]:
        """Those known to be gone hold up no agreement, nor the dead a pause or a clock."""
        proposal = self.room.proposal
        if proposal is None:
            return ()
        if proposal.end:
            return self.room.not_agreed_to_end()
        return tuple(
            seat
            for seat in self.living_people()
            if self.room.at(seat).seems_present and seat not in proposal.agreed
        )
