"""化身 with every skill that it may take: the built-in packs', the example's and the trial's."""

import dataclasses
from functools import cache, partial
from random import Random
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from domain.games import GAMES
from domain.kernel.events import KERNEL_TYPES, Checkpoint
from domain.kernel.play import Play, fold
from domain.kernel.prompts import Answer
from domain.kernel.randomness import simulation_seed
from domain.sanguosha.engine.board import Board
from domain.sanguosha.engine.book import KINGDOMS
from domain.sanguosha.engine.engine import Work
from domain.sanguosha.engine.happenings import Death
from domain.sanguosha.state import events as ev
from domain.scenarios.reader import read_scenario
from domain.scenarios.runner import run_scenario
from examples.pack import pack as example
from tests.domain.properties import bold_answer
from tests.domain.sanguosha.trial_pack import pack as trial
from tests.support.packs import games_offering
from tests.support.sanguosha import laid, lendable
from tests.support.scenarios import BUILT_IN, EXAMPLE, GALLERY, TRIAL, files

GAME = games_offering(example, trial)["identity"]
BOOK = GAME.library.book
FORMS = lendable(BOOK)
SEED = simulation_seed(0)
ME = 2


def with_verbs(game, setup, log, seat, do):
    """The events that the engine's verbs log, as if 化身 called them after `log`."""
    script = game.script(game.evolve, *fold(game, setup, log), SEED, None)
    script.work = Work("huashen", seat)
    do(script)
    return script.emitted


def take(game, seat, skill):
    game.take_form(seat, next(x for x in game.other_forms(seat) if x.mode == skill))


# A skill's own scenarios


@cache
def scenario_texts():
    folders = (BUILT_IN / "identity", ()), (GALLERY, ()), (EXAMPLE, (example,)), (TRIAL, (trial,))
    texts = [(x.read_text(encoding="utf-8"), packs) for at, packs in folders for x in files(at)]
    return [each for each in texts if not each[0].startswith("game = ")]


def scenarios_with(skill):
    """Those that name it most come first. Each comes with a seat that has it, and a form for it."""
    owners = [x for x in BOOK.generals.values() if skill in x.skills]
    words = skill, *(x.id for x in owners)
    naming = [x for x in scenario_texts() if any(y in x[0] for y in words) and "zuoci" not in x[0]]
    for text, packs in sorted(naming, key=lambda each: -each[0].count(skill)):
        with patch.dict(GAMES, games_offering(*packs) if packs else {}):
            scenario = read_scenario(text.encode())
        pool = {x.id for x in BOOK.pool(scenario.setup.packs, ())}
        for seated in scenario.opening:
            if type(seated) is ev.GeneralChosen and skill in seated.skills and seated.hp > 0:
                forms = [x for x in owners if x.id in pool and seated.general in (None, x.id)]
                if forms:
                    yield scenario, seated, forms[0]


def holds_for_zuoci(scenario, seated, skill, form, *, borrows):
    """He has that seat and its other skills. The form lends nothing else, and the pool has no
    other, so that no step is taken for a change of form."""
    game, seat, book = scenario.game, seated.seat, scenario.game.library.book
    skills = (*[x for x in seated.skills if x != skill], "huashen")
    kingdom = "qun" if form.kingdom in KINGDOMS else seated.kingdom
    zuoci = replace(seated, general="zuoci", kingdom=kingdom, gender="male", skills=skills)
    opening = [zuoci if event is seated else event for event in scenario.opening]
    opening.append(ev.FormsDrawn(seat, (form.id,), 1))
    lending = dataclasses.replace(form, skills=(skill,) * borrows)
    with patch.object(book, "pool", lambda *_: [lending]):
        if scenario.start != "game":
            taking = partial(take, seat=seat, skill=skill if borrows else None)
            opening += with_verbs(game, scenario.setup, opening, seat, taking)
        expected = [x for x in scenario.expectations if (x.seat, x.key) != (seat, "skills")]
        table, _ = fold(game, scenario.setup, opening)
        recast = dataclasses.replace(scenario, opening=opening, table=table, expectations=expected)
        return not run_scenario(recast).failures


@pytest.mark.parametrize("skill", FORMS)
def test_a_scenario_that_needs_the_skill_holds_when_it_is_borrowed(skill):
    assert any(
        holds_for_zuoci(scenario, seated, skill, form, borrows=True)
        and not holds_for_zuoci(scenario, seated, skill, form, borrows=False)
        for scenario, seated, form in scenarios_with(skill)
    )


# Beside a twin who owns it


def own_options(prompt):
    return [option for option in prompt.options if option.do != "huashen"]


def told(events, skill):
    """Without the questions, and without what 化身 does to lend the skill."""

    def is_the_loan(event):
        match event:
            case ev.SkillGained() | ev.SkillLost():
                return (event.seat, event.skill) == (ME, skill)
            case ev.Marked() | ev.Unmarked():
                return event.mark.source == "huashen"
        return type(event) is ev.FormTaken or event == ev.SkillFired(ME, "huashen")

    kept = [x for x in events if type(x) not in KERNEL_TYPES and not is_the_loan(x)]
    # Marks that end together do so in an order that the loan's own mark can shift.
    ended = {x for x in kept if type(x) is ev.Unmarked}
    return [x for x in kept if type(x) is not ev.Unmarked], ended


def play_alike(setup, logs, skill, rng, turns):
    """Both get the same answers, and must log the same. Returns the logs up to the last idle point
    that he lived to see."""
    owner, borrower = plays = [Play(GAME, setup, SEED, log, strict=True) for log in logs]
    reached, last = logs, owner.table.turn.count + turns
    while True:
        while (asked := borrower.flow.prompt_of(ME)) and asked.options != tuple(own_options(asked)):
            twin = owner.flow.prompt_of(ME)
            if twin and (twin.kind, list(twin.options)) == (asked.kind, own_options(asked)):
                break
            # Only he is asked: for his first form, to change it, or to order a compulsory skill.
            wanted = (own_options(asked) or [x for x in asked.options if x.mode == skill])[0]
            borrower.answer(ME, Answer(asked.id, asked.options.index(wanted)))
        fresh = [play.take_events() for play in plays]
        assert told(fresh[0], skill) == told(fresh[1], skill)
        if not owner.flow.prompts or not owner.table[ME].alive:
            break
        logs = [log + events for log, events in zip(logs, fresh, strict=True)]
        prompt = rng.choice(owner.flow.prompts)
        if prompt.kind == "play" and not prompt.follows:
            reached = [log[:-1] for log in logs]
            if owner.table.turn.count >= last:
                break
        twin, answer = borrower.flow.prompt_of(prompt.seat), bold_answer(prompt, rng)
        assert own_options(twin) == list(prompt.options)
        owner.answer(prompt.seat, answer)
        option = twin.options.index(prompt.options[answer.option])
        borrower.answer(prompt.seat, replace(answer, prompt=twin.id, option=option))
    return reached


def change_form(game, skill, other):
    if game.has_skill(ME, "huashen"):
        take(game, ME, other)
    else:
        game.lose_skill(ME, skill)
        game.gain_skill(ME, other)


def be_haunted(game, *_):
    game.work = Work("guhuo", 1)
    game.gain_skill(ME, "chanyuan")
    game.emit(ev.HpSet(ME, 1, game[ME].max_hp))


def kill_caiwenji(game, *_):
    (trigger,) = BOOK.abilities["duanchang"].triggers
    with pytest.raises(StopIteration):
        game.perform(Work("duanchang", 3), trigger.effect, 3, Death(3, ME)).send(None)


@pytest.mark.parametrize("skill", FORMS)
def test_he_plays_just_as_its_owner_would_until_he_loses_it_and_after(skill):
    form, rng = FORMS[skill], Random(skill)
    spare = "mashu" if "qicai" in form.skills else "qicai"
    looks = {"kingdom": form.kingdom if form.kingdom in KINGDOMS else "qun", "gender": form.gender}
    logs = []
    for keys in ({"skills": (skill,), **looks}, {"skills": ("huashen",)}):
        me = {"general": "zuoci", "forms": (form.id, FORMS[spare].id), "hp": 7, **keys}
        seats = [{"kingdom": "wei"}, me, {"kingdom": "wu", "gender": "female"}]
        seats = [{"max_hp": 9, "hand": 4, **each} for each in seats]
        # The swords would tell the twins apart, since only the borrower turns back into a man.
        setup, log = laid(GAME, seats, Random(skill), without="double_swords")
        logs.append(log)

    logs = play_alike(setup, logs, skill, rng, turns=5)

    board = Board(fold(GAME, setup, logs[1])[0], BOOK)
    assert board.has_skill(ME, skill)
    assert {"kingdom": board[ME].kingdom, "gender": board[ME].gender} == looks
    for lose in (change_form, be_haunted, kill_caiwenji):
        later = [
            [*x, *with_verbs(GAME, setup, x, ME, lambda game: lose(game, skill, spare))]  # noqa: B023
            for x in logs
        ]
        board = Board(fold(GAME, setup, later[1])[0], BOOK)
        assert not board.has_skill(ME, skill)
        assert lose is change_form or (board[ME].kingdom, board[ME].gender) == ("qun", "male")
        play_alike(setup, [[*x, Checkpoint(GAME.revision)] for x in later], skill, rng, turns=3)
