"""What can be checked of the whole client without a browser: its words, and its age."""

import re
import tomllib
from collections import Counter
from typing import get_args

import pytest

from domain.audit.report import Check
from domain.bots.kinds import kinds_for
from domain.games import GAMES, families
from domain.kernel.events import Author
from domain.kernel.texts import LANGUAGES
from infra.notice_channels import NOTICE_KINDS
from projections.answers import Ending, Result
from services.web.assets import STATIC, modules_behind, read_asset, resolve
from services.web.pages import ERROR, REPLAY, game_module, table_page
from services.web.routes import PAGES
from services.web.texts import LATE_AREAS, TEXTS, area_texts, choose_language, texts_for

ALL_PAGES = [*PAGES.values(), *map(table_page, GAMES), ERROR]
TEMPLATES = STATIC.parent / "templates"
EVERY_TEXT = area_texts("")
SCRIPTS = sorted((STATIC / "js").rglob("*.js"))
SHEETS = sorted((STATIC / "css").rglob("*.css"))


def code_of(source):
    return re.sub(r"/\*.*?\*/|(?<![:\"'\\])//[^\n]*", "", source, flags=re.DOTALL)


def keys_asked_for(source):
    """Each as a pattern: the `${…}` of a key that is put together may be anything."""
    for call in re.findall(r"(?<![\w.])t\(((?:[^(),`]|`[^`]*`|\([^()]*\))*)", code_of(source)):
        for quoted, template in re.findall(r"\"(\w+\.[\w.]+)\"|`([^`]*)`", call):
            parts = re.split(r"\$\{[^}]*\}", quoted or template)
            yield ".+".join(map(re.escape, parts))


def missing(source, texts):
    return {
        pattern
        for pattern in keys_asked_for(source)
        if not any(re.fullmatch(pattern, key) for key in texts)
    }


def reachable(entries):
    """With the modules that are loaded on demand."""
    found = list(dict.fromkeys(name for entry in entries for name in modules_behind(entry)))
    for name in found:
        for target in re.findall(r'\bimport\("(\.[^"]+)"\)', code_of(read_asset(name))):
            found += [each for each in modules_behind(resolve(name, target)) if each not in found]
    return found


def fetched_for(name):
    """The keys that a module fetches. A channel's card is only drawn by those that have its."""
    if areas := re.findall(r'withTexts\("(\w+)"', read_asset(name)):
        assert set(areas) <= set(LATE_AREAS), name
        return list(texts_for(areas, ["en"])["en"])
    return list(area_texts("notices")) if name == "js/lib/channels.js" else []


def test_the_search_for_missing_texts_finds_them():
    source = 'a(t("x.kept"), t(b ? "x.gone" : `y.${c}`, { n: 1 }), t(`x.${d.e}`)); // t("x.no")'
    assert missing(source, ["x.kept"]) == {r"x\.gone", r"y\..+"}


@pytest.mark.parametrize("page", ALL_PAGES, ids=lambda page: page.module)
def test_a_page_carries_every_text_that_its_modules_ask_for(page):
    entries = [f"js/{page.module}", *(map(game_module, GAMES) if page is REPLAY else page.ahead)]
    texts = texts_for(page.texts, ["en"])["en"]
    assert page.title in texts
    lacking = {
        name: missing(read_asset(name), [*texts, *fetched_for(name)])
        for name in reachable(entries)
        if name.startswith("js/")
    }
    assert {name: keys for name, keys in lacking.items() if keys} == {}


def test_keys_made_from_the_servers_values_all_have_texts():
    wanted = [
        *(f"result.{result}" for result in get_args(Result)),
        *(f"{area}.{end}" for area in ("summary", "replay.end") for end in get_args(Ending)),
        *(f"audit.check.{check}{part}" for check in get_args(Check) for part in ("", ".means")),
        *(f"audit.author.{author}" for author in get_args(Author)),
        *(f"notices.kind.{kind}" for kind in NOTICE_KINDS),
        *(f"lobby.{game}.{part}" for game in GAMES for part in ("headline", "pitch", "glyphs")),
        *(f"game.{game}" for game in GAMES),
        *(f"family.{game.family}" for game in GAMES.values() if game not in families().values()),
        *(f"bot.{x}{part}" for game in GAMES for x in kinds_for(game) for part in ("", ".about")),
        *(f"learn.{game}.1.text" for game in GAMES),
    ]
    assert [key for key in wanted if key not in EVERY_TEXT] == []


@pytest.mark.parametrize("path", sorted(TEXTS.glob("*.toml")), ids=lambda path: path.name)
def test_both_languages_are_written_and_fill_the_same_slots(path):
    for key, text in tomllib.loads(path.read_text(encoding="utf-8")).items():
        assert set(text) == set(LANGUAGES) and all(words.strip() for words in text.values()), key
        chinese, english = (set(re.findall(r"\{(\w+)\}", text[each])) for each in LANGUAGES)
        assert chinese == english, key


def test_no_text_is_defined_twice():
    files = [tomllib.loads(path.read_text(encoding="utf-8")) for path in TEXTS.glob("*.toml")]
    counts = Counter(key for texts in files for key in texts)
    assert [key for key, count in counts.items() if count > 1] == []


def test_sources_are_served_without_comments_but_with_all_their_code_and_lines():
    for path in (*SCRIPTS, *SHEETS):
        source, served = path.read_text("utf-8"), read_asset(path.relative_to(STATIC).as_posix())
        assert code_of(served).split() == code_of(source).split(), path
        assert served.count("\n") == source.count("\n") and "@typedef" not in served, path


def test_the_brush_face_has_every_character_that_the_site_sets_in_it():
    cut = set(read_asset("fonts/brush.txt") + read_asset("fonts/site.txt"))
    sources = [*(STATIC / "js" / "site").rglob("*.js"), TEMPLATES / "site.html"]
    stamps = re.findall(r'"([一-鿿])"', "".join(path.read_text("utf-8") for path in sources))
    headlines = [
        EVERY_TEXT[f"lobby.{game}.{part}"].zh for game in GAMES for part in ("headline", "glyphs")
    ]
    catalogs = [game.catalog(None) for game in GAMES.values()]
    roles = [each.texts[f"name.{role}"].zh for each in catalogs for role in each.roles]
    assert stamps
    assert set("".join(stamps + headlines + roles)) - cut - {"，"} == set()


# tsc already holds the standard library to ES2021. These are what it lets through.
TOO_NEW_SCRIPT = (
    r"\(\?<[=!]|\bstatic\s*\{|structuredClone|showModal|<dialog|requestSubmit|\binert\b|popover"
    r"|AbortSignal\.(?:timeout|any)|BroadcastChannel|requestIdleCallback|checkVisibility"
    r"|startViewTransition|URL\.(?:canParse|parse)|CompressionStream|DecompressionStream|:has\("
)
NEEDS_SECURE_CONTEXT = (
    r"navigator\.(?:clipboard|share|serviceWorker|locks|wakeLock)|crypto\.(?:subtle|randomUUID)"
)
BYPASSES_ESCAPING = r"innerHTML|InnerHTML|outerHTML|insertAdjacentHTML|document\.write|\beval\("
TOO_NEW_STYLE = (
    r":has\(|@container|@layer|@property|color-mix|light-dark|\b(?:ok)?l(?:ch|ab)\(|subgrid"
    r"|\d(?:[dsl]v[hw]|cq[whib])\b|@media[^{]*[<>]|^\s*&"
)


@pytest.mark.parametrize(
    ("paths", "forbidden"),
    [
        (SCRIPTS, TOO_NEW_SCRIPT),
        # test_push.py runs that one over plain HTTP.
        ([path for path in SCRIPTS if path.name != "push.js"], NEEDS_SECURE_CONTEXT),
        (SCRIPTS, BYPASSES_ESCAPING),
        (SHEETS, TOO_NEW_STYLE),
    ],
    ids=["script for iOS 15", "plain HTTP", "text stays text", "style for iOS 15"],
)
def test_the_client_does_without(paths, forbidden):
    assert paths
    found = {
        path.name: uses
        for path in paths
        if (uses := re.findall(forbidden, code_of(path.read_text("utf-8")), re.MULTILINE))
    }
    assert found == {}


@pytest.mark.parametrize(
    ("chosen", "header", "language"),
    [
        (None, "zh-TW,zh;q=0.9,en;q=0.8", "zh"),
        (None, "fr, en;q=0.3, ZH-cn;q=0.7", "zh"),
        (None, "zh;q=0, de", "en"),
        (None, "", "en"),
        ("en", "zh-CN", "en"),
        ("klingon", "zh-CN", "zh"),
    ],
)
def test_the_language_is_the_visitors_choice_or_else_the_browsers(chosen, header, language):
    assert choose_language(chosen, header) == language
