"""What a finished match leaves behind: its summary, its audit and its replay."""

from functools import cache
from typing import Annotated, Final

from litestar import Response, Router, get, post
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter
from msgspec import Meta

from domain.audit.evidence import Kept
from domain.audit.report import Report
from domain.bots.odds import Odds
from domain.kernel.cards import OMNISCIENT
from domain.replay.schema import schema_text
from domain.replay.why import Explanation
from domain.replay.writer import write_replay
from projections.answers import MatchSummary
from services import rates
from services.api.auth import require_caller
from services.api.downloads import Lang, attachment, inline, language_of
from services.api.heavy import admit, in_lane, json_from_lane, match_file
from services.api.limits import AnyRequest, client_address
from services.api.state import context_of
from services.history import files, importing, records, uploads
from services.history.importing import MAX_UPLOAD_BYTES, Imported
from services.web import offline

MAX_RECEIPTS: Final = 5000
_JSON_LINES: Final = "application/x-ndjson"
_MATCH: Final = "/matches/{match_id:str}"
_Seat = Annotated[int | None, QueryParameter(ge=0, description="As it saw it; 0: a spectator")]


class Receipts(Kept, frozen=True):
    receipts: Annotated[tuple[str, ...], Meta(max_length=MAX_RECEIPTS)] = ()
    """Each is `RECEIPT`, or `RECEIPT.SIGNATURE`."""


@get(f"{_MATCH}/summary", summary="Get a finished match's summary")
async def get_summary(request: AnyRequest, match_id: FromPath[str]) -> Response[MatchSummary]:
    """Roles, generals, winners, who hurt whom, and HP by round. 409 until the match is over."""
    await admit(request)
    return await json_from_lane(request, records.match_summary, match_id)


@get(f"{_MATCH}/audit", summary="Audit a finished match")
async def get_audit(
    request: AnyRequest,
    match_id: FromPath[str],
    receipt: FromQuery[list[str] | None] = None,
    commitment: FromQuery[str | None] = None,
    seen: FromQuery[str | None] = None,
    share: FromQuery[str | None] = None,
    key: FromQuery[str | None] = None,
) -> Response[Report]:
    """Checks the digest chain, the seed, every shuffle and, by running the rules again, every
    answer and event. The parameters are what a client kept, like the fields of the POST. A failed
    audit is a 200 with `ok` false. 409 until the match is over."""
    await admit(request)
    kept = Kept(commitment, seen, share, key)
    return await json_from_lane(request, records.audit_match, match_id, receipt or [], kept)


@post(
    f"{_MATCH}/audit",
    summary="Audit a finished match against receipts",
    status_code=200,
    request_max_body_size=MAX_RECEIPTS * 210,
)
async def check_receipts(
    request: AnyRequest, match_id: FromPath[str], data: JSONBody[Receipts]
) -> Response[Report]:
    """The same audit, for more receipts than fit in an address. It changes nothing."""
    await admit(request)
    kept = Kept(data.commitment, data.seen, data.share, data.key)
    return await json_from_lane(request, records.audit_match, match_id, list(data.receipts), kept)


@get(f"{_MATCH}/replay.jsonl", summary="Download a replay", media_type=_JSON_LINES)
async def get_replay(request: AnyRequest, match_id: FromPath[str]) -> Response[bytes]:
    """The whole record, with the seed. 409 until the match is over."""
    await admit(request)
    headers = attachment(f"{match_id}.jsonl")
    return await match_file(
        request, match_id, write_replay, media_type=_JSON_LINES, headers=headers
    )


@get(f"{_MATCH}/replay.html", summary="Download a replay that plays", media_type="text/html")
async def get_replay_page(request: AnyRequest, match_id: FromPath[str]) -> Response[str]:
    """One file that needs no server. 409 until the match is over."""
    await admit(request)
    headers = offline.HEADERS | inline(f"{match_id}.html")
    folder = context_of(request).settings.media_folder
    return await match_file(
        request, match_id, offline.page_file, folder, media_type="text/html", headers=headers
    )


@get(f"{_MATCH}/transcript.txt", summary="Read a finished match as text", media_type="text/plain")
async def get_transcript(
    request: AnyRequest, match_id: FromPath[str], lang: Lang = None, seat: _Seat = None
) -> Response[str]:
    """With everything open, unless a seat is named. 409 until the match is over."""
    await admit(request)
    viewer = OMNISCIENT if seat is None else seat
    return await match_file(
        request,
        match_id,
        files.transcript_file,
        language_of(request, lang),
        viewer,
        media_type="text/plain",
        headers=inline(f"{match_id}.txt" if seat is None else f"{match_id}-seat-{seat}.txt"),
    )


@get(f"{_MATCH}/why", summary="Explain one step of a finished match")
async def get_explanation(
    request: AnyRequest,
    match_id: FromPath[str],
    seq: FromQuery[int],
    lang: Lang = None,
    seat: _Seat = None,
) -> Response[Explanation]:
    """The moments around the replay's event `seq`, and why each skill did or did not fire.
    With everything open, unless a seat is named."""
    await admit(request)
    viewer = OMNISCIENT if seat is None else seat
    return await match_file(
        request, match_id, files.explanation_file, seq, language_of(request, lang), viewer
    )


@get(f"{_MATCH}/odds", summary="Estimate each side's chance through a finished match")
async def get_odds(request: AnyRequest, match_id: FromPath[str]) -> Response[Odds]:
    """With all cards and roles open, and with the decisions that moved it most. The lists are
    empty for a game that has no estimate, or if a pack is missing. 409 until the match is over."""
    await admit(request)
    return await match_file(request, match_id, files.odds_file)


@post("/replays", summary="Import a replay", request_max_body_size=MAX_UPLOAD_BYTES)
async def upload_replay(request: AnyRequest) -> Response[Imported]:
    """The body is the file itself, plain or gzipped. It is audited first, and kept under its
    final digest: 201 the first time, 200 after. It touches no rating and nobody's history."""
    context, caller = context_of(request), await require_caller(request)
    await context.limiter.take(rates.UPLOADS, caller.id)
    size = request.content_length or MAX_UPLOAD_BYTES
    with context.lane.uploaded_bytes.holding(client_address(request), min(size, MAX_UPLOAD_BYTES)):
        checked = await in_lane(request, importing.check_upload, await request.body())
    imported = await importing.keep(context.db, checked, caller.id)
    return Response(imported, status_code=201 if imported.created else 200)


@get("/replays", summary="List the replays that you uploaded")
async def list_uploads(
    request: AnyRequest,
    limit: Annotated[int, QueryParameter(ge=1, le=100)] = 20,
    cursor: Annotated[str | None, QueryParameter(description="The last page's `next`.")] = None,
) -> Response[uploads.UploadPage]:
    """Newest first, those that someone else had uploaded before you included."""
    caller = await require_caller(request)
    await admit(request)
    return await json_from_lane(request, uploads.uploads_of, caller.id, limit, cursor)


_schema: Final = cache(schema_text)


@get("/replay.schema.json", summary="Get the JSON Schema of a replay's lines")
async def get_replay_schema() -> Response[bytes]:
    """Every line of a replay, the header included, is valid against it."""
    return Response(_schema(), media_type="application/json", headers=inline("replay.schema.json"))


router: Final = Router(
    "/api",
    route_handlers=[
        *(get_summary, get_audit, check_receipts, get_replay, get_replay_page, get_transcript),
        *(get_explanation, get_odds, upload_replay, list_uploads, get_replay_schema),
    ],
    tags=["Replays"],
)
