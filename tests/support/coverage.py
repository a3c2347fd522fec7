"""Finds what a pack could lose without any scenario failing."""

from collections import Counter
from dataclasses import replace
from unittest.mock import patch

from domain.sanguosha.declaring.cards import Equipment
from domain.sanguosha.game import games_with
from domain.sanguosha.state import events as ev
from domain.scenarios.runner import run_scenario


def uncovered(pack, runs):
    """`runs` are scenarios with their outcomes. One that fails as it stands shows nothing."""
    equipment = [card for card in pack.cards if isinstance(card, Equipment)]
    skills = [*equipment, *(skill for general in pack.generals for skill in general.declared)]
    used = {name for _, events in _holding(runs) for name in _used(events)}
    cards = [card.id for card in pack.cards if card not in equipment]
    return sorted(needless(skills, runs) + [card for card in cards if card not in used])


def _holding(runs):
    return [(x, (*x.opening, *outcome.trace)) for x, outcome in runs if not outcome.failures]


def needless(skills, runs):
    traced = [(scenario, _involved(events)) for scenario, events in _holding(runs)]
    missing = []
    for name, skill, left in _switches([*skills]):
        suspects = [(x, ids[skill.id]) for x, ids in traced if skill.id in ids]
        suspects.sort(key=lambda suspect: -suspect[1])
        # In place, since all that a skill declares points at its one ability.
        with patch.multiple(skill.ability, **left):
            if not _any_fails([scenario for scenario, _ in suspects]):
                missing.append(name)
    return missing


def _switches(skills):
    """Each thing to switch off: its name, its skill, and what is then left of the ability."""
    for skill in skills:
        skills += skill.effects
        ability, is_weapon = skill.ability, getattr(skill, "reach", 0)
        # A weapon declares its range before anything else.
        reach, rest = (ability.modifiers[:1], ability.modifiers[1:]) if is_weapon else ([], [])
        assert all(modifier.query == "attack_range" for modifier in reach)
        if is_weapon and skill.reach > 1:
            yield f"{skill.id} range", skill, {"modifiers": rest}
        if not is_weapon or rest or ability.triggers or ability.actions or ability.sources:
            yield (
                skill.id,
                skill,
                {"triggers": [], "actions": [], "sources": [], "modifiers": reach},
            )


def _any_fails(scenarios):
    fresh = {}
    for scenario in scenarios:
        library = scenario.game.library
        if library not in fresh:
            # A book caches what it derives from abilities.
            further = [pack for id, pack in library.packs.items() if id not in library.built_in]
            fresh[library] = {game.id: game for game in games_with(further)}
        if run_scenario(replace(scenario, game=fresh[library][scenario.game.id])).failures:
            return True
    return False


def _involved(events):
    """The abilities that anyone held, each with how often it fired."""
    ids = Counter()
    for event in events:
        match event:
            case ev.GeneralChosen():
                ids.update(dict.fromkeys(event.skills, 0))
            case ev.SkillGained():
                ids[event.skill] += 0
            case ev.Marked() if event.mark.acts:
                ids[event.mark.name] += 0
            case ev.CardsMoved() if event.to.zone == "equipment":
                ids.update({card.name: 0 for card in event.cards})
            case ev.SkillFired():
                ids[event.skill] += 1
    return ids


def _used(events):
    """Real cards, and not those that a skill makes."""
    uses = (event for event in events if isinstance(event, ev.CardUsed | ev.CardPlayed))
    return (use.card.name for use in uses if [x.name for x in use.cards] == [use.card.name])
