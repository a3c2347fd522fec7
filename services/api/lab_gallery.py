"""The lab's gallery of rulings. It is read from the package once, and no scenario is run here."""

import asyncio
from collections.abc import Mapping
from typing import Final

import msgspec
from litestar import Response, Router, get
from litestar.openapi import ResponseSpec
from litestar.params import FromPath
from msgspec import Struct
from msgspec.structs import asdict

from domain.games import cached_until_install
from domain.kernel.errors import unknown
from domain.kernel.texts import Text
from domain.scenarios.gallery import Group, Ruling, gallery, scenario_text
from services.api.catalog import UNCHANGED, revalidated
from services.api.downloads import Lang, language_of
from services.api.limits import AnyRequest
from services.errors import NotFound
from services.web.readings import Readings, readings_of


class RulingList(Struct, frozen=True):
    groups: tuple[Group, ...]
    rulings: list[Ruling]
    names: Mapping[str, Text]
    """Of all that a ruling could be about, under the catalogs' keys."""
    readings: Readings
    """The pinyin of each Chinese character in them."""


class OpenRuling(Ruling, frozen=True):
    text: str
    """The scenario, with the question as its title."""
    comparable: bool
    """Its answer speaks of every timing profile."""
    names: Mapping[str, Text]
    """Of what it is about."""


@get(
    "/",
    summary="List the gallery's rulings",
    responses={200: ResponseSpec(RulingList, False, "The rulings."), 304: UNCHANGED},
)
async def list_rulings(request: AnyRequest) -> Response[bytes]:
    """Each with its question and answer in Chinese and English, and what it is about."""
    # The first call reads every file, and loads a dictionary.
    return revalidated(request, await asyncio.to_thread(_encoded_list))


@get(
    "/{ruling_id:str}",
    summary="Get a ruling, with its scenario",
    responses={200: ResponseSpec(OpenRuling, False, "The ruling."), 304: UNCHANGED},
)
async def get_ruling(
    request: AnyRequest, ruling_id: FromPath[str], lang: Lang = None
) -> Response[bytes]:
    """`text` can be sent to `POST /api/scenarios/run` as it is."""
    shipped = await asyncio.to_thread(gallery)
    if (ruling := shipped.rulings.get(ruling_id)) is None:
        raise NotFound("unknown_ruling", str(unknown("ruling", ruling_id, shipped.rulings)))
    opened = OpenRuling(
        **asdict(ruling),
        text=scenario_text(ruling, language_of(request, lang)),
        comparable=ruling.example is not None,
        names={key: shipped.names[key] for key in ruling.about},
    )
    response = revalidated(request, msgspec.json.encode(opened))
    response.set_header("Vary", "Accept-Encoding, Accept-Language")
    return response


@cached_until_install
def _encoded_list() -> bytes:
    shipped = gallery()
    rulings, readings = list(shipped.rulings.values()), readings_of(shipped.names)
    return msgspec.json.encode(RulingList(shipped.groups, rulings, shipped.names, readings))


router: Final = Router(
    "/api/scenarios/gallery", route_handlers=[list_rulings, get_ruling], tags=["Games"]
)
