"""The operator's own decks."""

from pathlib import Path

from domain.kernel.causes import because
from domain.kernel.decoding import decoded
from domain.kernel.errors import BadInput
from domain.kernel.game import MAX_DECK_BYTES


def operators_deck(folder: str, game_id: str) -> str | None:
    """Read for each new table, so an edit needs no restart. A match's header keeps its deck."""
    path = Path(folder) / f"{game_id}.toml"
    return read_deck(path) if folder and not _is_missing(path) else None


def _is_missing(path: Path) -> bool:
    try:
        return not path.exists()
    except OSError:
        # Reading it will name the cause.
        return False


def read_deck(path: Path) -> str:
    """Errors give the file's name alone, since a player may see them."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_DECK_BYTES + 1)
    except OSError as error:
        cause = because("deck_unreadable", file=path.name, error=str(error.strerror))
        raise BadInput(cause) from None
    if len(data) > MAX_DECK_BYTES:
        raise BadInput(because("deck_too_large", file=path.name, n=MAX_DECK_BYTES))
    if (deck := decoded(data)) is None:
        raise BadInput(because("deck_not_text", file=path.name))
    return deck.text
