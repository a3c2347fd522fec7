"""Soul Sync, as the services know it."""

from typing import Final

from domain.kernel.game import CardKind, Catalog, Character, Game, Setup, Turn
from domain.kernel.texts import Text
from domain.soul_sync.characters import FORMS, SYNCED_FORMS
from domain.soul_sync.course import COURSE
from domain.soul_sync.deck.load import deck_of, standard_deck
from domain.soul_sync.deck.wording import rules_text
from domain.soul_sync.events import EVENT_TYPES
from domain.soul_sync.invariants import violations
from domain.soul_sync.narration import fired, landmark, narrate
from domain.soul_sync.options import GAME_ID, MAX_SEATS, MIN_SEATS, OPTION_FIELDS, settle
from domain.soul_sync.reducer import empty_table, evolve
from domain.soul_sync.rules.turns import SoulSyncScript
from domain.soul_sync.secrets import see
from domain.soul_sync.summary import summarize
from domain.soul_sync.table import Table
from domain.soul_sync.texts import TEXTS
from domain.soul_sync.view import view


def catalog(setup: Setup | None) -> Catalog:
    deck = standard_deck() if setup is None else deck_of(setup)
    texts = dict(TEXTS)
    for design in deck.values():
        texts[f"name.{design.id}"] = design.name
        texts[f"text.{design.id}"] = rules_text(design)
    bases = {form.id: base for base, form in SYNCED_FORMS.items()}
    return Catalog(
        texts,
        tuple(
            Character(form.id, form.hp, tuple(form.skills), form_of=bases.get(form.id))
            for form in FORMS.values()
        ),
        tuple(CardKind(design.id, design.kind) for design in deck.values()),
    )


SOUL_SYNC: Final[Game[Table]] = Game(
    id=GAME_ID,
    family=GAME_ID,
    title=Text("灵魂同调", "Soul Sync"),
    revision=2,
    oldest_revision=1,
    min_seats=MIN_SEATS,
    max_seats=MAX_SEATS,
    default_seats=4,
    option_fields=OPTION_FIELDS,
    settle=settle,
    event_types=EVENT_TYPES,
    empty_table=empty_table,
    evolve=evolve,
    script=SoulSyncScript,
    see=see,
    view=view,
    turn=lambda table: Turn(table.current or None, table.turns, table.round),
    characters=lambda table: tuple(player.character for player in table.players),
    narrate=narrate,
    catalog=catalog,
    lean_catalog=catalog,
    summarize=summarize,
    fired=fired,
    landmark=landmark,
    violations=violations,
    course=COURSE,
    # No card is ever looked at in the deck, or put back.
    unseen_in_pile=lambda table, _: tuple(range(len(table.deck))),
)
