"""The rules lab: scenarios that anyone may run, and a finished match's moments as scenarios."""

from typing import Annotated, Any, Final

from litestar import Response, Router, get, post
from litestar.params import FromPath, JSONBody, QueryParameter
from msgspec.structs import replace

from domain.kernel.errors import Explained
from domain.kernel.texts import LANGUAGES
from domain.scenarios.document import MAX_BYTES
from services.api.downloads import Lang, attachment, language_of
from services.api.heavy import admit, json_from_lane, match_file
from services.api.limits import TAKES_NUL, AnyRequest
from services.api.problems import MAX_DETAIL_CHARS, ProblemDocument, respond
from services.lab import jobs
from services.lab.shapes import Change, Comparison, Played, Run, ScenarioText

_MAX_BODY_BYTES: Final = 4 * MAX_BYTES
"""Room for JSON's escapes, and for a table beside the text."""


@post("/run", summary="Run a scenario", status_code=200)
async def run_scenario(
    request: AnyRequest, data: JSONBody[ScenarioText], lang: Lang = None
) -> Response[Run]:
    """One that does not hold is a 200 with `ok` false. 422 if it cannot be read, or takes too
    long to play."""
    await admit(request)
    return await json_from_lane(request, jobs.run, data.text, language_of(request, lang))


@post("/play", summary="Change a scenario, and see its table", status_code=200)
async def play_scenario(
    request: AnyRequest, data: JSONBody[Change], lang: Lang = None
) -> Response[Played]:
    """Nothing is stored: send the reply's `text` with the next change."""
    await admit(request)
    return await json_from_lane(request, jobs.play, data, language_of(request, lang))


@post("/compare", summary="Run a scenario under each timing profile", status_code=200)
async def compare_profiles(
    request: AnyRequest, data: JSONBody[ScenarioText], lang: Lang = None
) -> Response[Comparison]:
    """The same answers are given wherever they are asked for. Empty for a game without profiles."""
    await admit(request)
    return await json_from_lane(request, jobs.compare, data.text, language_of(request, lang))


@post("/text", summary="Read a scenario file as text", status_code=200)
async def read_scenario_file(request: AnyRequest) -> Response[ScenarioText]:
    """The body is the file itself, in any encoding that `shiguan scenario` reads."""
    await admit(request)
    return await json_from_lane(request, jobs.read, await request.body())


@get(
    "/matches/{match_id:str}/scenario.toml",
    summary="Download a moment of a finished match as a scenario",
    media_type="application/toml",
)
async def get_scenario(
    request: AnyRequest,
    match_id: FromPath[str],
    at: Annotated[int, QueryParameter(description="An event's `seq` in the replay file.")],
    lang: Lang = None,
) -> Response[str]:
    """It plays on from that event to the next prompt. 409 until the match is over."""
    await admit(request)
    return await match_file(
        request,
        match_id,
        jobs.scenario_file,
        at,
        language_of(request, lang),
        media_type="application/toml",
        headers=attachment(f"{match_id}-{at}.toml"),
    )


def _refused(request: AnyRequest, error: Exception) -> Response[Any]:
    """`detail` is in the language of the rest of the replies."""
    response, asked = respond(request, error), request.query_params.get("lang")
    if isinstance(problem := response.content, ProblemDocument) and problem.cause is not None:
        language = language_of(request, asked if asked in LANGUAGES else None)
        response.content = replace(
            problem, detail=problem.cause.worded(language)[:MAX_DETAIL_CHARS]
        )
    return response


_scenarios: Final = Router(
    "/scenarios",
    route_handlers=[run_scenario, play_scenario, compare_profiles, read_scenario_file],
    request_max_body_size=_MAX_BODY_BYTES,
    exception_handlers={Explained: _refused},
    opt={TAKES_NUL: True},
)
router: Final = Router("/api", route_handlers=[_scenarios, get_scenario], tags=["Lab"])
