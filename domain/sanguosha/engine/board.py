"""The query layer: every question about the table that a skill can change the answer to."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from domain.kernel.cards import Card, Seat, Viewer
from domain.sanguosha.engine.abilities import OF_ROLE
from domain.sanguosha.engine.book import Book
from domain.sanguosha.engine.card_rules import Aim, CardRule
from domain.sanguosha.engine.happenings import Hit, Move, UsedCard
from domain.sanguosha.engine.in_force import InForce
from domain.sanguosha.state.events import CardsMoved, CardUsed, Mark, Phase, PhaseBegan, Until
from domain.sanguosha.state.places import ASIDE_ZONES, PROCESSING, Place
from domain.sanguosha.state.reducer import evolve
from domain.sanguosha.state.table import REMNANT, Player, Table
from domain.sanguosha.state.view import Bearings


class Held(NamedTuple):
    """A skill of a player's, from one source."""

    skill: str
    source: str | None
    """The skill that granted it; None for the general's own."""
    until: Until
    works: bool
    """False while it is switched off."""


class Board:
    """A table with its rules. It changes nothing, so it can also be asked "what if?"."""

    def __init__(self, table: Table, book: Book, piercing: list[Hit] | None = None) -> None:
        self.table = table
        self.book = book
        self.piercing = [] if piercing is None else piercing
        """The hits for whose sake their target's armour is ignored."""
        self.in_force = book.in_force(table)
        if self.in_force.switches:
            self.in_force = self._switched()

    def _switched(self) -> InForce:
        """Only skills are switched off, and never by themselves."""
        held = list(self.table.holdings)
        for seat, switch in self.in_force.modifiers["switches_off"]:
            skills = [x for x in self[seat].skills if x != switch.ability.id and self.can_lose(x)]
            off = [skill for skill in skills if switch.answer(self, seat, skill)]
            form = self[seat].form
            if form and form.source in off:
                sources = [x.source for x in self.skills(seat) if x.skill == form.skill]
                off += [form.skill] if form.skill and sources == [form.source] else []
            held[seat - 1] = tuple([REMNANT + x if x in off else x for x in held[seat - 1] or ()])
        return self.book.in_force_of(tuple(held), self.rules)

    def without(self, seat: Seat, cards: Sequence[Card]) -> "Board":
        """With these cards gone, since a spent weapon or horse no longer helps a use."""
        table, player = self.table, self.table[seat]
        if tuple(cards) == player.hand:
            players = list(table.players)
            players[seat - 1] = replace(player, hand=())
            table = replace(table, players=tuple(players))
        else:
            for card in cards:
                source = table.place_of(card, seat)
                table = evolve(table, CardsMoved((card,), source, PROCESSING, "use"))
        return Board(table, self.book, self.piercing)

    # Players

    def __getitem__(self, seat: Seat) -> Player:
        player = self.table.players[seat - 1]
        if player.form is None or not self.has_skill(seat, player.form.source):
            return player
        return player.in_form()

    @property
    def current(self) -> Seat:
        return self.table.turn.current

    @property
    def rules(self) -> str:
        return self.table.options.rules

    def living(self, first: Seat | None = None) -> tuple[Seat, ...]:
        """In action order: from the current player, or from `first`."""
        living, first = self.in_force.living, first or self.table.turn.current
        at = bisect_left(living, first)
        return living[at:] + living[:at]

    def others(self, me: Seat, kingdom: str | None = None) -> list[Seat]:
        seats = list(self.living())
        if me in seats:
            seats.remove(me)
        return seats if kingdom is None else [x for x in seats if self[x].kingdom == kingdom]

    def is_alive(self, seat: Seat | None) -> bool:
        return seat is not None and self.table.players[seat - 1].alive

    def in_turn(self, seat: Seat) -> bool:
        return self.table.in_turn(seat)

    def in_phase(self, seat: Seat, phase: Phase) -> bool:
        return self.table.in_turn(seat) and self.table.turn.phase == phase

    def rivals(self, seat: Seat) -> list[Seat]:
        """Those whom this player could contest."""
        return [x for x in self.others(seat) if self[x].hand] if self[seat].hand else []

    def place_in_order(self, seat: Seat) -> int:
        return (seat - self.table.turn.current) % len(self.table.players)

    def pack_revision(self, pack: str) -> int:
        """The one that the match began with; 0 if the pack is not in it."""
        return next((each.revision for each in self.table.packs if each.id == pack), 0)

    def has_skill(self, seat: Seat, skill: str) -> bool:
        """Whether it is held, and works."""
        powers = self.in_force.powers.get(seat)
        return powers is not None and self.book.abilities.get(skill) in powers.abilities

    def can_lose(self, skill: str) -> bool:
        ability = self.book.abilities.get(skill)
        return ability is None or OF_ROLE not in ability.traits

    def skills(self, seat: Seat) -> list[Held]:
        held = []
        for skill in self[seat].skills:
            works = self.has_skill(seat, skill)
            grants = [mark for mark in self.table.marks.get((seat, skill), ()) if mark.grants]
            held += [Held(skill, mark.source, mark.until, works) for mark in grants]
            held += [] if grants else [Held(skill, None, "game", works)]
        return held

    def marked(self, seat: Seat | None, name: str, by: Seat | None = None) -> Mark | None:
        """Its mark of this name; with `by`, the one that this player made."""
        for mark in self.table.marks.get((seat or 0, name), ()):
            if by in (None, mark.by) and not mark.grants:
                return mark
        return None

    def count(self, seat: Seat, name: str, by: Seat | None = None) -> int:
        """That mark's value, or 0."""
        mark = self.marked(seat, name, by)
        return 0 if mark is None else mark.value

    # Cards

    def face(self, card: Card) -> Card:
        """What the card counts as where it lies: its name and suit may not be the printed ones."""
        return self.face_at(card, self.table.place_of(card)) if self.in_force.disguises else card

    def face_at(self, card: Card, place: Place) -> Card:
        """A player's judgement card is at their `processing`."""
        powers = self.in_force.powers.get(place.seat)
        if powers is not None and place.zone in ("hand", "equipment", "processing"):
            zone = place.zone.replace("processing", "judgement")
            for each in powers.modifiers.get("counts_as", ()):
                card = each.answer(self, place.seat, card, zone)
        return card

    def rule(self, card: Card | str) -> CardRule:
        return self.book.cards[card if isinstance(card, str) else self.face(card).name]

    def card(self, name: str, cards: tuple[Card, ...] = (), skill: str | None = None) -> UsedCard:
        """A card of this name, as it would be if it were made of these now."""
        faces = tuple(map(self.face, cards)) if self.in_force.disguises else cards
        return UsedCard(self.book.cards[name], cards, faces, skill)

    def having(self, cards: Iterable[Card], *words: str) -> list[Card]:
        """Those that count as any of these suits, colours, names, families, kinds or types."""
        rules, wanted, disguises = self.book.cards, set(words), self.in_force.disguises
        found = []
        for card in cards:
            face = self.face(card) if disguises else card
            if face.suit in wanted or face.color in wanted or wanted & rules[face.name].words:
                found.append(card)
        return found

    def names_in_deck(self, *kinds: str) -> list[str]:
        cards = self.book.cards
        return [x for x in self.book.names_in(self.table.packs) if cards[x].kind in kinds]

    def moved_this_phase(self) -> Move:
        """All its moves as one."""
        return Move(tuple([x for x in self.table.this_phase if type(x) is CardsMoved]), ())

    def worn(self, seat: Seat, slot: str) -> Card | None:
        for each in self.table.players[seat - 1].equipment:
            if self.book.cards[each.name].kind == slot:
                return each
        return None

    def pile(self, seat: Seat, name: str) -> tuple[Card, ...]:
        piles = self.table.piles
        return next(filter(None, [piles.get(Place(x, seat, name)) for x in ASIDE_ZONES]), ())

    def still_resolving(self, cards: Sequence[Card]) -> tuple[Card, ...]:
        lying = self.table.processing
        return lying if lying == cards else tuple(filter(lying.__contains__, cards))

    # Distance

    def distance(self, seat: Seat, to: Seat) -> int:
        """Between two living players."""
        return self.bearings(seat)[0][to]

    def in_range(self, seat: Seat) -> tuple[Seat, ...]:
        return self.bearings(seat)[1]

    def attack_range(self, seat: Seat) -> int:
        return self.in_force.powers[seat].spans(self, seat).reach

    def bearings(self, seat: Viewer) -> Bearings:
        in_force = self.in_force
        found = in_force.bearings.get(seat)
        if found is None:
            found = self._measure(seat) if seat in in_force.powers else ({}, ())
            if not in_force.distances_vary:
                in_force.bearings[seat] = found
        return found

    def _measure(self, seat: Seat) -> Bearings:
        in_force, ring = self.in_force, len(self.in_force.living)
        here, own = in_force.living.index(seat), in_force.powers[seat].spans(self, seat)
        distances, in_range = {seat: 0}, []
        for there, (other, powers) in enumerate(in_force.powers.items()):
            if other == seat:
                continue
            steps, theirs = abs(there - here), powers.fixed_spans or powers.spans(self, other)
            if 2 * steps > ring:
                steps = ring - steps
            distance = steps + own.to_others + theirs.from_others
            if distance <= own.reach > 0:
                in_range.append(other)
            if in_force.on_foot:
                distance = steps + own.to_others_on_foot + theirs.from_others_on_foot
            distances[other] = distance if distance > 1 else 1
        return distances, tuple(in_range)

    # Using cards

    def aim(self, rule: CardRule) -> Aim:
        return rule.aim if isinstance(rule.aim, str) else rule.aim(self)

    def can_use(self, user: Seat, card: UsedCard | str) -> bool:
        """Whether nothing forbids it. Targets and the Slash limit are other questions."""
        card = self.card(card) if isinstance(card, str) else card
        for owner, ban in self.in_force.modifiers.get("bans_use", ()):
            if ban.answer(self, owner, user, card):
                return False
        return True

    def legal_targets(
        self, user: Seat, card: UsedCard | str, *, anywhere: bool = False
    ) -> list[Seat]:
        """In seat order. `anywhere` leaves distance out of it."""
        if isinstance(card, str):
            card = self.card(card)
        rule, in_force = card.rule, self.in_force
        aim = rule.aim if isinstance(rule.aim, str) else rule.aim(self)
        seats: Sequence[Seat]
        if aim == "self":
            seats = (user,)
        elif aim == "others" or (anywhere and rule.within == "range"):
            seats = list(filter(user.__ne__, in_force.living))
        elif anywhere or rule.within is None:
            seats = in_force.living if aim != "nobody" else ()
        else:
            seats = self._reached(user, card, rule.within)
        fits = rule.fits
        if fits is None:
            legal = list(seats)
        else:
            legal = []
            for seat in seats:
                if fits(self, user, seat):
                    legal.append(seat)
        if "bans_targeting" in in_force.modifiers:
            for seat, ban in in_force.modifiers["bans_targeting"]:
                if seat in legal and ban.answer(self, seat, user, card):
                    legal.remove(seat)
        return legal

    def could_target(self, user: Seat, name: str, *, anywhere: bool = False) -> list[Seat]:
        """With a card from nothing: its legal targets, or none if its use is banned."""
        return self.legal_targets(user, name, anywhere=anywhere) if self.can_use(user, name) else []

    def _reached(self, user: Seat, card: UsedCard, within: str | int) -> Sequence[Seat]:
        in_force = self.in_force
        distances, near = in_force.bearings.get(user) or self.bearings(user)
        if not isinstance(within, str):
            near = ()
            for seat in in_force.living:
                if distances[seat] <= within:
                    near += (seat,)
        if "ignores_distance" in in_force.powers[user].modifiers:
            return self._reached_from_afar(user, card, near)
        return near

    def _reached_from_afar(self, user: Seat, card: UsedCard, near: Sequence[Seat]) -> list[Seat]:
        further = self.in_force.powers[user].modifiers["ignores_distance"]
        return [
            seat
            for seat in self.in_force.living
            if seat in near
            or (seat != user and any(x.answer(self, user, card, seat) for x in further))
        ]

    def can_lie_with(self, seat: Seat, name: str, card: Card) -> bool:
        """Whether a delayed trick may be moved into this player's judgement area."""
        trick = UsedCard(self.book.cards[name], (card,), (card,))
        bans = self.in_force.powers[seat].modifiers.get("bans_targeting", ())
        banned = any(ban.answer(self, seat, None, trick) for ban in bans)
        return not banned and name not in self[seat].judging_as

    def extra_targets(self, user: Seat, card: UsedCard) -> dict[str, int]:
        """The further targets that each of the user's abilities allows this card."""
        allowed: dict[str, int] = {}
        for owner, each in self.in_force.modifiers.get("extra_targets", ()):
            if owner == user and (more := each.answer(self, user, card)):
                allowed[each.ability.id] = allowed.get(each.ability.id, 0) + more
        return allowed

    def slashes_left(self, seat: Seat) -> int:
        """Of the play phase's limit."""
        left = 1
        for each in self.in_force.powers[seat].modifiers.get("slash_limit", ()):
            left += each.answer(self, seat)
        for event in reversed(self.table.this_turn):
            if type(event) is CardsMoved:
                continue
            if type(event) is CardUsed:
                if event.counted and event.card.name in self.book.serving(("slash",)):
                    left -= event.seat == seat
            elif type(event) is PhaseBegan:
                break
        return left

    def slash_is_free(self, user: Seat, card: UsedCard, target: Seat) -> bool:
        """Whether a Slash on this player alone stands outside the limit."""
        for owner, each in self.in_force.modifiers.get("frees_slash", ()):
            if owner == user and each.answer(self, user, card, target):
                return True
        return False

    def hand_limit(self, seat: Seat) -> int:
        hp = self.table.players[seat - 1].hp
        limit = hp if hp > 0 else 0
        for each in self.in_force.powers[seat].modifiers.get("hand_limit", ()):
            limit = each.answer(self, seat, limit)
        return limit if limit > 0 else 0

    def armor_works(self, seat: Seat) -> bool:
        for owner, each in self.in_force.modifiers.get("ignores_armor", ()):
            if each.answer(self, owner, seat):
                return False
        return not self.piercing or all(hit.target != seat for hit in self.piercing)
