"""Every refusal that a page shows has a code, and every code has its texts."""

import ast
import pickle
import re
from collections import Counter
from string import Formatter
from typing import get_args

import msgspec
import pytest

from domain.kernel.causes import Cause, because, misfit, templates, term
from domain.kernel.errors import BadInput, IllegalAnswer, PromptClosed
from domain.kernel.events import Author
from domain.kernel.texts import LANGUAGES
from services.errors import Invalid
from services.lane.jobs import Outcome
from services.web.routes import LAB
from services.web.texts import CAUSE_TOPICS, texts_for
from tests.support.sources import calls, kinds_of, modules

TEXTS = {code: text for topic in templates().values() for code, text in topic.items()}

CODES_FOR_PROGRAMS = {
    "bad_json",
    "too_deep",
    "incomplete_body",
    "bad_host",
    "bad_idempotency_key",
    "idempotency_key_reused",
}
"""No page can send a request so malformed."""

LAB_AREAS = " ".join(LAB.texts)
AREAS = {
    # The first that is part of the path counts.
    # `None` is for what only operators and programmers read.
    "domain/soul_sync/deck/": None,
    "/stage.py": LAB_AREAS,
    "/laying.py": LAB_AREAS,
    "domain/scenario": LAB_AREAS,
    "services/lab/": LAB_AREAS,
    "services/cli/": None,
    "services/selfplay/": None,
    "services/notices/allow_list.py": None,
    "services/notices/": "notices",
    "services/clubs/": "clubs",
    "/options.py": "site",
    "services/matches/terms.py": "site",
    "services/players/rest.py": "account",
    "services/players/zones.py": "account",
    "domain/match/actions.py": "table",
    "domain/match/order_checks.py": "table",
    "domain/replay/transcript.py": "replay",
    "domain/replay/why.py": "replay",
    "domain/replay/inheritance.py": "replay",
    "domain/replay/": "records",
    "domain/audit/": "records",
    "domain/match/chain.py": "records",
    "services/history/": "records",
    "projections/": "records",
    "": "common",
}
ALL_SHOWN = (
    "domain/audit/",
    "domain/replay/reader.py",
    "domain/replay/record.py",
    *(f"domain/scenarios/{name}.py" for name in ("checks", "failures", "reader", "runner")),
    "services/notices/destinations.py",
    "services/notices/mail",
    "services/notices/plugins.py",
    "services/notices/replies.py",
    "services/notices/sending.py",
)
"""Here a sentence may be put together far from where it is raised, so every one counts."""


def codes_in(tree):
    found = [call.args[0] for call in calls(tree, kinds_of("Refusal", "Refused"))]
    found += [code for call in calls(tree, {"_problem"}) for code in call.args[1:2]]
    return {code.value for code in found if isinstance(code, ast.Constant)}


def texts_in(node):
    """Each string but docstrings and assertions, with `{}` for whatever is filled in."""
    match node:
        case ast.Constant(str(text)):
            yield text
        case ast.JoinedStr(values):
            yield "".join(each.value if isinstance(each, ast.Constant) else "{}" for each in values)
        case ast.Expr(ast.Constant()) | ast.Assert():
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from texts_in(child)


def sentences_in(nodes):
    return [text for node in nodes for text in texts_in(node) if re.search(r"[a-z] [a-z{]", text)]


def area_of(path):
    return next(area for part, area in AREAS.items() if part in path)


def slots_of(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def causes_in(tree):
    """Each as its code and its arguments' names. What is not written out is `None`."""
    return [
        (getattr(call.args[0], "value", None), {each.arg for each in call.keywords})
        for call in calls(tree, {"because"})
    ]


def misfits_in(tree):
    return [
        (code, names)
        for code, names in causes_in(tree)
        if code not in TEXTS or set().union(*map(slots_of, TEXTS[code].values())) != names
    ]


def test_the_searches_find_what_is_wrong():
    tree = ast.parse(
        '"""A docstring."""; NotNow("too_soon", "x"); _problem(422, "odd", "x");'
        'BadInput(f"at most {n} cards"); because("seats", n=2); because("seats", m=2);'
        'because("seats", **given); because("new"); because(code)'
    )
    assert codes_in(tree) == {"too_soon", "odd"}
    assert sentences_in([tree]) == ["at most {} cards"]
    assert misfits_in(tree) == [("seats", {"m"}), ("seats", {None}), ("new", set()), (None, set())]


def test_every_problem_code_has_a_text_on_every_page_and_every_text_a_code():
    codes = {code for tree in modules().values() for code in codes_in(tree)}
    written = {f"problem.{code}" for code in codes - CODES_FOR_PROGRAMS}
    assert {key for key in texts_for((), ["zh"])["zh"] if key.startswith("problem.")} == written


def test_every_cause_has_a_text_whose_slots_are_its_arguments():
    assert {path: bad for path, tree in modules().items() if (bad := misfits_in(tree))} == {}


def test_every_text_is_used_and_defined_once():
    used = {code for tree in modules().values() for code, _ in causes_in(tree)}
    words = {*get_args(Author), *(text for tree in modules().values() for text in texts_in(tree))}
    used |= {each.code for each in map(term, words) if isinstance(each, Cause)}
    defined = Counter(code for topic in templates().values() for code in topic)
    assert {code: n for code, n in defined.items() if n > 1 or code not in used} == {}


def test_both_languages_are_written_and_fill_only_slots_that_are_given():
    for code, text in TEXTS.items():
        assert set(text) == set(LANGUAGES) and all(text.values()), code
        # A translation may leave out a slot that holds only a library's own words.
        assert slots_of(text["zh"]) <= slots_of(text["en"]) or code == "either", code
        if code.startswith("term."):
            assert term(text["en"]) == Cause(code, {})


def test_a_page_carries_the_text_of_every_cause_that_it_can_meet():
    assert sorted(each for topics in CAUSE_TOPICS.values() for each in topics) == sorted(
        templates()
    )
    assert all(isinstance(term(author), Cause) for author in get_args(Author))
    lacking = {}
    for path, tree in modules().items():
        if area := area_of(path):
            kinds = [getattr(call.args[0], "value", None) for call in calls(tree, {"unknown"})]
            codes = {code for code, _ in causes_in(tree)}
            codes |= {f"term.{kind.replace(' ', '_')}" for kind in kinds if kind}
            carried = texts_for(area.split(), ["zh"])["zh"]
            lacking[path] = {code for code in codes if f"cause.{code}" not in carried}
    assert {path: each for path, each in lacking.items() if each} == {}


def test_no_page_is_given_a_sentence_without_a_code():
    bare = {}
    for path, tree in modules().items():
        if area_of(path):
            shown = [tree] if path.startswith(ALL_SHOWN) else calls(tree, kinds_of("BadInput"))
            bare[path] = sentences_in(shown)
    assert {path: each for path, each in bare.items() if each} == {}, "raise it with `because`"


def test_the_english_message_is_made_from_the_cause_and_quotes_text_as_it_is():
    inner = because("unknown_name", kind=term("role"), given="{kind}\x1b")
    error = BadInput(because("at_line", line=3, cause=inner))
    assert error.args == (str(error),) == ("line 3: unknown role '{kind}\\x1b'",)


@pytest.mark.parametrize("kind", [BadInput, IllegalAnswer, PromptClosed])
@pytest.mark.parametrize("given", [(), ("some {text}",), (because("seats", n=2),)], ids=repr)
def test_an_error_takes_text_a_cause_or_nothing_and_survives_pickling(kind, given):
    copy = pickle.loads(pickle.dumps(kind(*given)))
    assert (type(copy), copy.args) == (kind, tuple(map(str, given)))
    assert copy.cause == (given[0] if given else "")


def test_a_refusal_leaves_the_lane_with_its_cause():
    cause = because("at_line", line=3, cause=because("file_empty"))
    with pytest.raises(Invalid, match=r"^line 3: the file is empty$") as raised:
        pickle.loads(pickle.dumps(Outcome.raising(Invalid("odd", cause)))).unwrap()
    assert (raised.value.code, raised.value.cause) == ("odd", cause)


class Nested(msgspec.Struct, forbid_unknown_fields=True):
    size: int
    inner: "Nested | None" = None


@pytest.mark.parametrize(
    ("value", "code"),
    [
        ({}, "missing_field"),
        ({"size": "1"}, "wrong_value"),
        ({"size": 1, "inner": {}}, "at_field"),
        ({"size": 1, "x": 1}, None),
        ([], None),
    ],
)
def test_msgspecs_complaints_get_codes_and_keep_their_words(value, code):
    with pytest.raises(msgspec.ValidationError) as raised:
        msgspec.convert(value, Nested)
    cause = misfit(str(raised.value))
    assert (str(cause), getattr(cause, "code", None)) == (str(raised.value), code)


async def test_a_problem_document_has_its_cause_within_bounds(api):
    me = await api.player("阿青")

    async def problem(**body):
        return (
            await api.post(
                "/api/matches", json={"game": "identity", "seats": 5, **body}, headers=me
            )
        ).json()

    refused = await problem(options={"redrew": True})
    assert (refused["code"], refused["detail"]) == (
        "bad_input",
        "unknown option 'redrew'; did you mean 'redraw'?",
    )
    kind = {"code": "term.option", "arguments": {}}
    assert refused["cause"] == {
        "code": "misspelt_name",
        "arguments": {"kind": kind, "given": "redrew", "nearest": "redraw"},
    }
    assert len((await problem(**{"x" * 9000: 1}))["cause"]["arguments"]["cause"]) == 500
    assert (await api.get("/api/me")).json()["cause"] is None
