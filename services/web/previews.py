"""What a chat app shows for a pasted link.

It is the same for every visitor, and of a match it knows only an `Outline`, which anyone with the
link may read anyway. So it can hold no name, role or result.
"""

from collections.abc import Mapping
from typing import NamedTuple, Self

from domain.games import game_named
from domain.kernel.texts import Language, Text
from domain.match.log import decode_header
from infra.event_store import StoredMatch
from services.web.assets import asset_url
from services.web.texts import area_texts


class Outline(NamedTuple):
    game: Text
    seats: int
    status: str

    @classmethod
    def of(cls, stored: StoredMatch) -> Self:
        setup = decode_header(stored.header).setup
        return cls(game_named(setup.game).title, setup.seats, stored.status)


class Link(NamedTuple):
    origin: str
    match: Outline | None


class Preview(NamedTuple):
    title: str
    description: str
    image: str | None


def preview_of(
    title_key: str, texts: Mapping[str, str], language: Language, link: Link | None
) -> Preview:
    """A page without a `link`, as an error's, gets no picture."""
    words = area_texts("preview")
    title = [texts[title_key], texts["site.name"]]
    topic = title_key.removeprefix("title.")
    if link and (match := link.match):
        seats = words["preview.seats"][language].format(n=match.seats)
        title[1:1] = [match.game[language], seats]
        # Until the end there is no replay, summary or audit to promise.
        topic = topic if match.status == "finished" else match.status
    description = words.get(f"preview.{topic}", words["preview.site"])[language]
    image = link.origin + asset_url("art/preview.jpg") if link else None
    return Preview(" · ".join(title), description, image)
