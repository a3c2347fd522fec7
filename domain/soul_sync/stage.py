"""Lays out and reads the table of a scenario file."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from msgspec import Raw, Struct

from domain.kernel.cards import Card, Seat
from domain.kernel.causes import because, term
from domain.kernel.errors import BadInput
from domain.kernel.events import Event
from domain.kernel.flow import Flow
from domain.kernel.game import Setup
from domain.scenarios.stage import Key, Layout, Stage
from domain.scenarios.terms import Room, Terms, Usual
from domain.scenarios.wording import Words, at, within
from domain.soul_sync import events as ev
from domain.soul_sync import limits, midway
from domain.soul_sync.characters import CHARACTERS, FORMS, SYNCED_FORMS
from domain.soul_sync.deck.load import deck_of
from domain.soul_sync.game import SOUL_SYNC
from domain.soul_sync.reducer import empty_table, evolve
from domain.soul_sync.rules.turns import SoulSyncScript
from domain.soul_sync.table import Table

_BASE_OF: Final = {form.id: base for base, form in SYNCED_FORMS.items()}
_ZONE_RULES: Final = (
    ("equipment", "equipment", limits.EQUIPMENT_LIMIT),
    ("traps", "trap", limits.TRAP_LIMIT),
)
_SEAT_KEYS: Final = {
    "general": Key("character", outlives=True),
    "character": Key("character", outlives=True),
    "alive": Key("flag"),
    "hp": Key("number", low=1),
    "ap": Key("number"),
    "drained": Key("number"),
    "progress": Key("number"),
    "hand": Key("cards"),
    "equipment": Key("cards"),
    "traps": Key("cards"),
}


class SoulSyncStage(Stage[Table]):
    last_round = limits.LAST_ROUND
    seat_keys = _SEAT_KEYS
    expect_keys = _SEAT_KEYS | {
        "hp": Key("number", low=-999),
        "synced": Key("flag"),
        **{key: Key("number") for key in ("max_hp", "max_ap", "hand_count", "ran", "def")},
    }

    def deck(self, setup: Setup) -> Sequence[Card]:
        return deck_of(setup).cards

    def lay(self, setup: Setup, layout: Layout) -> Sequence[Event]:
        script = SoulSyncScript(evolve, empty_table(setup), Flow((0,) * setup.seats), b"", None)
        words = Words(SOUL_SYNC.catalog(setup).texts)
        forms = [given.get("general", given.get("character", "brs")) for given in layout.seats]
        bases = [CHARACTERS[_BASE_OF.get(form, form)] for form in forms]
        script.emit(ev.Revealed(tuple(base.stats for base in bases)))
        for seat, (form, given) in enumerate(zip(forms, layout.seats, strict=True), 1):
            prepared = seat == 1 and layout.start == "play"
            ap = limits.STARTING_AP + (limits.AP_PER_TURN if prepared else 0)
            usual = {"hp": 0, "ap": 0} if seat in layout.dead else {"ap": ap}
            with within(seat):
                _seat(script, seat, form, {**usual, **given}, words)
        script.remeasure()
        for seat in layout.dead:
            script.remove(seat, None)
        script.move(layout.discard, "deck", "graveyard", "spent")
        script.emit(ev.Shuffled(len(layout.pile), tuple(card.key for card in layout.pile)))
        script.emit(ev.TurnBegan(script.table.living()[0], layout.round))
        if layout.start == "play":
            script.emit(ev.PhaseBegan("main1"))
        return script.emitted

    def terms(self, setup: Setup) -> Terms:
        designs = empty_table(setup).designs
        return Terms(
            common=("hp", "ap", "hand", "equipment", "traps"),
            characters={
                id: Usual(
                    {"hp": form.hp, "progress": 0},
                    {"hp": form.hp, "progress": 0 if id in _BASE_OF else form.goal},
                )
                for id, form in FORMS.items()
            },
            default_character="brs",
            usual={"alive": True, "ap": limits.STARTING_AP},
            usual_in_play={"ap": limits.STARTING_AP + limits.AP_PER_TURN},
            rooms={
                key: Room({id: None for id in designs if designs[id].kind == kind}, most)
                for key, kind, most in _ZONE_RULES
            },
            set_up_options=("characters",),
        )

    def is_dealt(self, table: Table) -> bool:
        return table.phase is not None

    def describe(self, setup: Setup, table: Table) -> tuple[Layout, Struct]:
        return midway.describe(table)

    def recall(self, laid: Table, layout: Layout, rest: Raw) -> Table:
        return midway.recall(laid, rest)

    def read(self, table: Table, seat: Seat, key: str) -> Any:
        player, measures = table.player(seat), table.measures[seat - 1]
        derived = {
            "general": player.form,
            "character": player.form,
            "hand_count": len(player.hand),
            "ran": measures.ran,
            "def": measures.defence,
        }
        return derived[key] if key in derived else getattr(player, key)

    def discard_pile(self, table: Table) -> Sequence[Card]:
        return table.graveyard


def _seat(
    script: SoulSyncScript, seat: Seat, form_id: str, given: Mapping[str, Any], words: Words
) -> None:
    form = FORMS[form_id]
    if form_id in _BASE_OF:
        script.emit(ev.Synced(seat, form.stats, form.hp))
    for key, most in (("hp", form.hp), ("progress", 0 if form_id in _BASE_OF else form.goal)):
        if given.get(key, 0) > most:
            too_high = because("above_characters_most", character=words.character(form_id), n=most)
            raise BadInput(at(key, cause=too_high))
    if "hp" in given:
        script.emit(ev.Arranged(seat, given["hp"]))
    if given.get("progress"):
        script.emit(ev.Progressed(seat, given["progress"], form.goal))
    script.emit(ev.ApChanged(seat, given["ap"], given["ap"], given.get("drained", 0), "start"))
    for key, kind, most in _ZONE_RULES:
        cards = given.get(key, ())
        if len(cards) > most:
            raise BadInput(at(key, cause=because("too_many_in_zone", n=most)))
        for card in cards:
            if script.table.designs[card.name].kind != kind:
                misplaced = because("wrong_card_kind", card=words.name(card.name), kind=term(kind))
                raise BadInput(at(key, cause=misplaced))
    script.move(given.get("hand", ()), "deck", "hand", "draw", seat=seat)
    script.move(given.get("equipment", ()), "deck", "equipment", "equip", seat=seat)
    script.move(given.get("traps", ()), "deck", "traps", "set", seat=seat)


STAGE: Final = SoulSyncStage()
