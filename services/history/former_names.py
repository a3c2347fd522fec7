"""Names for characters that are no longer on offer, from the header of a match that had them."""

from collections.abc import Iterable, Mapping

from domain.games import game_named
from domain.kernel.texts import Text
from domain.match.log import decode_header
from infra.database import Database
from infra.event_store import read_match
from projections.answers import HistoryEntry, Statistics
from projections.statistics import matches_with


async def names_in_history(db: Database, entries: Iterable[HistoryEntry]) -> dict[str, Text]:
    played = {(x.game, each): x.id for x in reversed(list(entries)) for each in x.characters}
    texts = {game: game_named(game).catalog(None).texts for game, _ in played}
    gone = {
        character: match_id
        for (game, character), match_id in played.items()
        if f"character.{character}" not in texts[game]
    }
    return await _names(db, gone)


async def names_in_statistics(db: Database, statistics: Statistics) -> dict[str, Text]:
    texts = game_named(statistics.game).catalog(None).texts
    gone = [x.id for x in statistics.characters if x.id and f"character.{x.id}" not in texts]
    return await _names(db, await matches_with(db, statistics.game, gone)) if gone else {}


async def _names(db: Database, matches: Mapping[str, str]) -> dict[str, Text]:
    """`matches` has a match's id for each character."""
    names: dict[str, Text] = {}
    for character, match_id in matches.items():
        if character not in names and (stored := await read_match(db, match_id)) is not None:
            setup = decode_header(stored.header).setup
            texts = game_named(setup.game).catalog(setup).texts
            found = {x: texts[key] for x in matches if (key := f"character.{x}") in texts}
            names = found | names
    return names
