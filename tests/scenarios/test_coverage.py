"""A new card or skill must come with a scenario."""

from pathlib import Path

from domain.scenarios.reader import read_scenario
from tests.support.sanguosha import IDENTITY

FOLDER = Path(__file__).parent / "identity"


def mentioned(scenario, texts):
    """A pure modifier is in no step and never fires, so its scenario names it in the title."""
    played = [step for step in scenario.steps if not step.refused]
    ids = {*(step.do for step in played), *(step.skill for step in played), *scenario.result.fired}
    names = {key.removeprefix("name."): text.zh for key, text in texts.items()}
    return ids | {id_ for id_, name in names.items() if name in scenario.title}


def test_every_card_and_skill_has_a_scenario():
    catalog = IDENTITY.catalog(None)
    names = {key: text for key, text in catalog.texts.items() if key.startswith("name.")}
    skills = {skill for each in catalog.characters for skill in (*each.skills, *each.gains)}
    wanted = skills | {card.id for card in catalog.cards}
    assert {"qiongshu", "hualiu", "fenyin", "jijiang"} <= wanted

    for path in FOLDER.rglob("*.toml"):
        wanted -= mentioned(read_scenario(path.read_bytes()), names)

    assert sorted(wanted) == []
