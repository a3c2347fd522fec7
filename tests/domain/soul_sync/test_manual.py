"""The manuals' tables are the game's own words. To rewrite them: python <this file>."""

import re
from pathlib import Path

import pytest

from domain.soul_sync.characters import FORMS
from domain.soul_sync.deck.load import read_deck, standard_deck
from domain.soul_sync.deck.wording import rules_text
from domain.soul_sync.designs import EFFECTS, TRIGGERS
from domain.soul_sync.game import SOUL_SYNC
from domain.soul_sync.packaged import packaged_text

DOCS = Path(__file__).parents[3] / "docs"
MANUALS = {"en": DOCS / "soul-sync.md", "zh": DOCS / "soul-sync.zh.md"}
TEXTS = SOUL_SYNC.catalog(None).texts


def table(heads, rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in (heads, ["---"] * len(heads), *rows))


def titled(id, language):
    name = TEXTS[f"name.{id}"]
    return f"{name.en} {name.zh} `{id}`" if language == "en" else name.zh


def characters(language):
    heads = {
        "en": ("Character", "Numbers and sync", "Skills"),
        "zh": ("角色", "数值与同调", "技能"),
    }
    rows = [
        (
            titled(form.id, language),
            TEXTS[f"text.{form.id}"][language],
            "<br>".join(
                f"**{titled(skill, language)}** {TEXTS[f'text.{skill}'][language]}"
                for skill in form.skills
            ),
        )
        for form in FORMS.values()
    ]
    return table(heads[language], rows)


def cards(language):
    heads = {"en": ("Card", "Kind", "Copies", "Text"), "zh": ("卡牌", "种类", "张数", "效果")}
    rows = [
        (
            titled(design.id, language),
            TEXTS[f"name.{design.kind}"][language],
            str(design.count),
            TEXTS[f"text.{design.id}"][language],
        )
        for design in standard_deck().values()
    ]
    return table(heads[language], rows)


def brought_up_to_date(language):
    manual = MANUALS[language].read_text("utf-8")
    for make in (characters, cards):
        before, opening, rest = manual.partition(f"<!-- {make.__name__} -->\n")
        _, closing, after = rest.partition(f"<!-- /{make.__name__} -->\n")
        assert opening and closing
        manual = f"{before}{opening}\n{make(language)}\n{closing}{after}"
    return manual


@pytest.mark.parametrize("language", MANUALS)
def test_the_manual_lists_the_characters_and_cards_as_they_are(language):
    assert MANUALS[language].read_text("utf-8") == brought_up_to_date(language)


def test_both_manuals_mark_as_many_rulings():
    english, chinese = (path.read_text("utf-8") for path in MANUALS.values())
    assert english.count("**Our ruling:**") == chinese.count("**本作裁定：**") > 10


def test_the_deck_guide_names_every_effect_and_its_example_works():
    guide = (DOCS / "soul-sync-decks.md").read_text("utf-8")
    assert [word for word in (*EFFECTS, *TRIGGERS) if f"| `{word}` |" not in guide] == []
    example = re.search(r"```toml\n(.*?)```", guide, re.DOTALL)[1]
    deck = read_deck(packaged_text("deck/standard.toml") + example)
    assert rules_text(deck["riposte"]).en in " ".join(guide.split())


if __name__ == "__main__":
    for language, path in MANUALS.items():
        path.write_text(brought_up_to_date(language), "utf-8")
