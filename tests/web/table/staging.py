"""Real matches from fixed seeds, played in memory up to a chosen prompt and then stored."""

import asyncio
import hashlib
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

from msgspec import Struct

from domain.bots.kinds import policy_for
from domain.bots.seated import SeatedBot
from domain.games import game_named
from domain.kernel.prompts import Answer, timeout_answer
from domain.kernel.randomness import commitment
from domain.match import lobby
from domain.match.draft import Draft
from domain.match.head import head_of
from domain.match.header import Clock, Header
from domain.match.log import encode_header
from domain.match.match import Match
from domain.match.state import State
from domain.match.times import iso, millis
from infra import event_store
from infra.database import Database
from services.context import open_context
from services.matches.changing import change
from tests.web.people import Person
from tests.web.table.player import Player

MOST_SEEDS = 60
ALL_PACKS = ["standard", "maneuvering", "timing"]


def asked(kind, **fields):
    """A condition for `stage`: a prompt of this kind, with these values."""
    return lambda prompt, _: (
        prompt.kind == kind
        and all(getattr(prompt, name) == value for name, value in fields.items())
    )


def can(do):
    """A condition for `stage`: the play phase, with a choice of targets for this card."""
    return lambda prompt, _: (
        prompt.kind == "play"
        and any(
            option.do == do
            and not option.skill
            and option.targets
            and len(option.targets.among) > 1
            for option in prompt.options
        )
    )


class Terms(Struct, frozen=True):
    game: str = "identity"
    seats: int = 5
    options: dict | None = None
    general: str | None = None
    """The first person's."""
    company: tuple[str, ...] = ()
    """How the names start of further people, who have no page."""
    clock: Clock = Clock()
    absent: bool = False
    """From that prompt on, the first person's time runs out until a bot has their seat."""
    once: Callable[[State], bool] = lambda _: True
    """What must also hold at that prompt."""


def stage(site, pages, until, **terms):
    """Seats a new guest for each page, with bots, and opens the table on them all.

    The match stops at the first prompt of the first page's seat for which `until(prompt, table)`.
    """
    terms = Terms(**terms)
    people = [_sign_up(page) for page in pages]
    people += [Person(site.url, stem, password=None).get("/me") for stem in terms.company]
    for number in range(MOST_SEEDS):
        draft = _started(people, terms, hashlib.sha256(b"table %d" % number).digest())
        if _play_until(draft, draft.room.place_of(people[0]["id"]), terms, until):
            break
    else:
        raise AssertionError("no seed led to that prompt")
    if terms.absent:
        _time_out(draft, draft.room.place_of(people[0]["id"]))
    _run(_store(site.settings, draft, people[0]["id"]))
    return [Player(page).open(draft.match.id) for page in pages]


def happen(site, match_id, decide):
    """Adds to a stored match what `decide(draft)` makes happen."""

    async def append():
        async with open_context(site.settings) as context:
            await change(context, match_id, decide)

    _run(append())


def _run(coroutine):
    # Playwright's own event loop is running in this thread.
    with ThreadPoolExecutor(1) as elsewhere:
        elsewhere.submit(asyncio.run, coroutine).result()


def _sign_up(page):
    language = "zh" if page.evaluate("navigator.language").startswith("zh") else "en"
    headers = {"X-Session": "cookie"}
    return page.request.post("/api/players", data={"language": language}, headers=headers).json()


def _started(people, terms, seed):
    options = dict(terms.options or {})
    if terms.general:
        options["free_pick"] = True
    now = millis(datetime.now(UTC))
    header = Header(
        id=secrets.token_hex(12),
        setup=game_named(terms.game).settle(terms.seats, options, None),
        commitment=commitment(seed),
        created_at=iso(now),
        clock=terms.clock,
    )
    draft = Draft(Match(encode_header(header), seed), now)
    host, *guests = people
    bots = terms.seats - len(people)
    lobby.set_up(draft, host["id"], host["name"], bots=bots, kind="basic", preset=False)
    for guest in guests:
        lobby.join(draft, guest["id"], guest["name"], lobby.invite_code(seed), preset=False)
    return draft


def _play_until(draft, hero, terms, until):
    match = draft.match
    policy = policy_for(terms.game, "basic")
    bots = {
        seat: SeatedBot(policy, match.game, match.header.setup, match.seed, seat)
        for seat in range(1, len(draft.room.members) + 1)
    }
    while prompts := draft.state.flow.prompts:
        # The first person answers last, so that nobody else's answer can withdraw their prompt.
        prompt = min(prompts, key=lambda each: each.seat == hero)
        if prompt.seat == hero and until(prompt, draft.state.table) and terms.once(draft.state):
            return True
        if prompt.seat == hero and prompt.kind == "general" and terms.general:
            offered = [option.mode for option in prompt.options]
            if terms.general not in offered:
                return False
            answer = Answer(prompt.id, offered.index(terms.general))
        else:
            answer = bots[prompt.seat].decide(draft.played(), draft.state.table, prompt)
        draft.answer(prompt.seat, answer, "bot" if draft.room.at(prompt.seat).bot else "player")
    return False


def _time_out(draft, hero):
    while not draft.room.at(hero).seems_away:
        prompt = draft.state.flow.prompts[0]
        draft.answer(
            prompt.seat, timeout_answer(prompt), "clock" if prompt.seat == hero else "player"
        )


async def _store(settings, draft, creator):
    entries = draft.seal()
    head = head_of(draft.state, draft.now, ())
    async with Database(settings) as db:
        await event_store.create(
            db, draft.match.header, draft.match.seed, entries, head, (), creator=creator
        )
