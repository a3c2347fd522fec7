"""The set-up of 1v1, 斗地主 and 2v2, and what must hold throughout their games."""

from random import Random

import pytest
from msgspec.structs import replace

from domain.bots.arena import play_paired
from domain.bots.kinds import policy_for, texts_for
from domain.bots.sanguosha.smart import measured, unknown
from domain.bots.sanguosha.smart.strength import expected_best, pool_of, strength
from domain.bots.seated import SeatedBot
from domain.bots.tally import Tally
from domain.kernel.play import Play
from domain.kernel.prompts import Answer
from domain.kernel.randomness import simulation_seed
from domain.kernel.texts import LANGUAGES, render
from tests.domain.bots.sanguosha.positions import SMART
from tests.support.sanguosha import BOOK, DOUBLES, LANDLORD, ONE_ON_ONE, SMALL_MODES

ALL_PACKS = {"packs": list(DOUBLES.library.packs)}
each_mode = pytest.mark.parametrize("game", SMALL_MODES, ids=lambda game: game.id)


def opening(game, **options):
    setup = game.settle(game.default_seats, ALL_PACKS | options, None)
    return Play(game, setup, simulation_seed(1), strict=True)


def ranked(play, part):
    """Weakest first."""
    return sorted(pool_of(play.setup), key=lambda general: strength(general, part))


def choice(play, prompt, own=None, **table):
    """What `smart` takes, with these changes to its own seat's view and to that of the table."""
    view = play.game.view(play.table, prompt.seat)
    seats = [replace(x, **(own or {})) if x.seat == prompt.seat else x for x in view.seats]
    view, memory = (
        replace(view, seats=tuple(seats), **table),
        SMART.new_memory(play.setup, prompt.seat),
    )
    return prompt.options[SMART.decide(memory, view, prompt, Random(1)).option]


def offering(prompt, generals, *others):
    options = [replace(prompt.options[0], mode=general) for general in generals]
    return replace(prompt, options=(*options, *others))


def test_every_built_in_general_is_measured_and_any_other_is_average():
    assert measured.STRENGTHS.keys() == BOOK.generals.keys()
    for part in measured.PARTS:
        mean = sum(strength(general, part) for general in BOOK.generals) / len(BOOK.generals)
        assert mean == pytest.approx(strength("newcomer", part), abs=0.01)


def test_the_best_of_a_draw_is_averaged_over_every_draw():
    assert expected_best([3, 1, 2], 2) == pytest.approx((2 + 3 + 3) / 3)
    assert expected_best([3, 1, 2], 1, floor=2) == pytest.approx((3 + 2 + 2) / 3)
    assert expected_best([3, 1, 2], 9) == 3


def test_the_bid_rises_with_the_generals_offered():
    play = opening(LANDLORD)
    pool, [prompt] = ranked(play, "landlord"), play.flow.prompts
    offers = [(*pool[:2], best) for best in pool[2:]]
    bids = [int(choice(play, prompt, {"offered": offer}).mode or 0) for offer in offers]
    assert (bids[0], bids[-1]) == (0, 3)
    assert sum(bids[: len(bids) // 2]) < sum(bids[len(bids) // 2 :])


@pytest.mark.parametrize(("seat", "part"), [(1, "landlord"), (2, "peasant")])
def test_a_pick_goes_by_strength_in_that_role(seat, part):
    play = opening(LANDLORD, bidding=False)
    pool = ranked(play, part)
    prompt = offering(play.flow.prompt_of(seat), [pool[0], pool[-1], pool[20]])
    assert choice(play, prompt).mode == pool[-1]


def test_a_free_pick_leaves_the_partner_theirs():
    play = opening(DOUBLES, free_pick=True)
    prompt, partners = play.flow.prompt_of(1), play.flow.prompt_of(4)
    wanted = choice(play, prompt)
    play.answer(4, Answer(partners.id, partners.options.index(wanted)))
    assert choice(play, prompt) != wanted


def test_the_draft_takes_a_strong_face_and_else_a_chance():
    play = opening(ONE_ON_ONE)
    pool, [prompt] = ranked(play, "one_on_one"), play.flow.prompts
    for faces, taken in ((pool[:6], "face_down"), ([*pool[:5], pool[-1]], pool[-1])):
        asked = offering(prompt, faces, prompt.options[-1])
        assert choice(play, asked, laid_out=tuple(faces)).mode == taken


def test_the_line_up_is_the_three_strongest_with_the_best_in_front():
    play = opening(ONE_ON_ONE)
    while (prompt := play.flow.prompts[0]).kind == "draft":
        play.answer(prompt.seat, Answer(prompt.id, 0))
    drafted = play.game.view(play.table, prompt.seat).seats[prompt.seat - 1].drafted
    lined = [strength(x, "one_on_one") for x in choice(play, prompt).characters]
    assert lined == sorted((strength(x, "one_on_one") for x in drafted), reverse=True)[:3]


@each_mode
@pytest.mark.parametrize("number", range(2))
def test_every_question_has_a_judge_a_reason_and_a_true_memory(game, number, monkeypatch):
    judge_skill = unknown.judge_skill

    def only_with_advice(o, option):
        assert o.prompt.say == "say.order_skills" or option.do in o.lore.advice, o.prompt
        return judge_skill(o, option)

    monkeypatch.setattr(unknown, "judge_skill", only_with_advice)
    setup, seed = opening(game, redraw=bool(number)).setup, simulation_seed(number)
    play, texts = Play(game, setup, seed, strict=True), texts_for(game.id)
    bots = [SeatedBot(SMART, game, setup, seed, seat + 1) for seat in range(setup.seats)]
    events = play.take_events()
    while play.flow.prompts:
        prompt, table = play.flow.prompts[0], play.table
        bot = bots[prompt.seat - 1]
        answer, reason = bot.advise(events, table, prompt)
        assert answer == bot.decide(events, table, prompt)
        assert all("None" not in render(reason, texts, x, str) for x in LANGUAGES)
        for player in table.players if prompt.kind == "play" else ():
            seat, memory = player.seat, bot.memory
            assert (seat not in memory.roles.dead) == player.alive
            assert not player.alive or memory.hp[seat] == player.hp
            assert memory.cards.held[seat] == len(player.hand)
            if seat in game.partners_of(bot.seat):
                known = sorted(card.name for card in memory.cards.known[seat])
                assert known == sorted(card.name for card in player.hand)
        play.answer(prompt.seat, answer)
        events += play.take_events()


@each_mode
def test_smart_beats_basic_from_both_camps(game):
    setup, tally = opening(game).setup, Tally()
    for number in range(24):
        tally.add(play_paired(game, setup, 1, number, SMART, policy_for(game.id, "basic")))
    assert tally.faults == []
    assert tally.won > 1.5 * tally.lost
    assert len(tally.records("role")) == 2
