"""Whatever the server refuses, a page says why in its own language."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect

from services.web.texts import area_causes, causes_for, texts_for
from tests.support.replays import replay_file
from tests.web.browsing import forgive
from tests.web.people import Person

ROOT = Path(__file__).parents[3]
CAUSES = area_causes("zh")
SLOT = r"\{(\w+)\}"

CODES_FOR_PROGRAMS = {
    "bad_json",
    "too_deep",
    "incomplete_body",
    "bad_host",
    "bad_idempotency_key",
    "idempotency_key_reused",
}
"""No page can send a request so malformed."""

AREAS = {
    # The first that fits counts. `None` is for what only operators and programmers read.
    "domain/soul_sync/deck/": None,
    "domain/identity/stage.py": None,
    "domain/soul_sync/stage.py": None,
    "domain/scenario": None,
    "services/cli/": None,
    "services/selfplay/": None,
    "services/notices/allow_list.py": None,
    "services/notices/": "account",
    "domain/identity/options.py": "site",
    "domain/soul_sync/options.py": "site",
    "domain/match/actions.py": "table",
    "domain/replay/transcript.py": "replay",
    "domain/replay/why.py": "replay",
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
    "services/notices/destinations.py",
    "services/notices/mail",
    "services/notices/plugins.py",
    "services/notices/replies.py",
    "services/notices/sending.py",
)
"""Here a sentence may be put together far from where it is raised, so every one counts."""


@cache
def modules():
    paths = (p for top in ("domain", "projections", "services") for p in (ROOT / top).rglob("*.py"))
    return {p.relative_to(ROOT).as_posix(): ast.parse(p.read_text("utf-8")) for p in paths}


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


@cache
def kinds_of(*bases):
    """These classes' names, and those of all that derive from them."""
    classes = [n for m in modules().values() for n in m.body if isinstance(n, ast.ClassDef)]
    found = {each.name for each in classes if set(map(name_of, each.bases)) & set(bases)}
    return kinds_of(*bases, *found) if found - set(bases) else set(bases)


@cache
def all_calls(tree):
    return [node for node in ast.walk(tree) if isinstance(node, ast.Call)]


def calls(tree, names):
    return [call for call in all_calls(tree) if name_of(call.func) in names]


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


def untranslated(nodes, templates):
    def is_known(sentence):
        pieces = re.sub(r"^line \S+: ", "", sentence).split("{}")
        return any(re.search(".*".join(map(re.escape, pieces)), each) for each in templates)

    texts = [text for node in nodes for text in texts_in(node)]
    return [text for text in texts if re.search(r"[a-z] [a-z{]", text) and not is_known(text)]


def test_the_searches_find_a_new_code_and_a_new_sentence():
    tree = ast.parse(
        '"""A docstring."""; NotNow("too_soon", "x"); _problem(422, "odd", "x");'
        'BadInput(f"at most {n} cards"); BadInput(f"at least {n} cards")'
    )
    assert codes_in(tree) == {"too_soon", "odd"}
    assert untranslated([tree], ["at most {n} cards"]) == ["at least {} cards"]


def test_every_code_has_a_text_on_every_page_and_every_text_a_code():
    codes = {code for tree in modules().values() for code in codes_in(tree)}
    written = {f"problem.{code}" for code in codes - CODES_FOR_PROGRAMS}
    assert {key for key in texts_for((), ["zh"])["zh"] if key.startswith("problem.")} == written


def test_every_cause_that_a_page_shows_is_in_chinese():
    lacking = {}
    for path, tree in modules().items():
        if area := next(area for start, area in AREAS.items() if path.startswith(start)):
            shown = [tree] if path.startswith(ALL_SHOWN) else calls(tree, kinds_of("BadInput"))
            lacking[path] = untranslated(shown, causes_for([area], "zh"))
    assert {path: each for path, each in lacking.items() if each} == {}, "see texts/causes/zh.toml"


TRANSLATED = """async (sentences) => {
  const theme = document.querySelector("script[src$='theme.js']").src;
  return sentences.map((await import(new URL("lib/causes.js", theme))).causeOf);
}"""


@pytest.mark.parametrize(
    ("path", "area"), [("/upload", "records"), ("/login", "account")], ids=["records", "account"]
)
def test_a_page_finds_each_sentence_and_no_other_in_its_place(visitor, path, area):
    causes = causes_for(["site", area], "zh")

    def filled(template):
        return re.sub(SLOT, r"<\1>", template)

    wanted = {filled(english): filled(chinese) for english, chinese in causes.items()}
    if area == "records":
        wanted |= {
            f"line 3: {en}": f"第 3 行：{zh}" for en, zh in wanted.items() if "<line>" not in en
        }
    wanted["unknown role 'cards'"] = "没有“cards”这个身份"
    wanted["a sentence from a newer server"] = "a sentence from a newer server"
    page = visitor(language="zh")
    page.goto(path)
    assert dict(zip(wanted, page.evaluate(TRANSLATED, list(wanted)), strict=True)) == wanted


def test_a_translation_fills_no_slot_that_its_sentence_lacks():
    for english, chinese in causes_for(CAUSES, "zh").items():
        assert set(re.findall(SLOT, chinese)) <= set(re.findall(SLOT, english)), english


def test_a_chinese_page_names_the_cause_of_a_refused_table_and_a_refused_replay(site, visitor):
    page = Person(site.url).enter(visitor(language="zh"))
    page.goto("/")
    page.get_by_role("button", name="开桌邀友").click()
    page.get_by_role("group", name="人数").get_by_label("10").check()
    page.get_by_text("卡包与规则").click()
    page.get_by_label("候选武将数").fill("5")
    page.get_by_role("button", name="开桌", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("武将不够：10 人、每人 5 名候选需要 46 名")

    lines = replay_file("identity").splitlines(keepends=True)
    del lines[20]
    page.goto("/upload")
    file = {"name": "replay.jsonl", "mimeType": "text/plain", "buffer": b"".join(lines)}
    page.locator("[type=file]").set_input_files(file)
    expect(page.get_by_role("alert")).to_have_text(
        "这份回放没有通过核验：第 21 行（第 20 条事件）：事件缺失或错序，这里出现的是第 21 条"
    )
    forgive(page, "422")
