"""What lies around the rules, where 1v1, 斗地主 and 2v2 differ from identity mode."""

import re

import pytest

from domain.audit.audit import audit
from domain.kernel.prompts import first_pick
from domain.match import actions, upkeep
from domain.match.events import TakenOver
from domain.match.orders import PRESET, Guess, Order, Orders
from domain.match.recap import SeatChange, recap_for
from domain.replay.record import open_record
from domain.replay.transcript import transcript
from domain.replay.why import explain
from tests.support.records import bodies_of, bot_game, rechained, sealed_match, seqs_of
from tests.support.staging import at_the_start
from tests.support.tables import Table

DUEL = """
title = "曹丕 is asked about the cards of a general whose successor is 马超"
game = "one_on_one"
seats = [
  { general = "caopi", hand = ["slash"], reserves = ["huatuo"] },
  { general = "ganning", hp = 1, hand = ["duel"], reserves = ["machao", "zhaoyun"] },
]
"""
LANDLORD = """
title = "The landlord begins his turn under 乐不思蜀"
game = "landlord"
start = "turn"
seats = [
  { general = "zhaoyun", hand = ["slash", "slash"], judging = ["indulgence"] },
  { general = "ganning" },
  { general = "zhangfei" },
]
"""


def between_generals(before=lambda table: None):
    table = at_the_start(DUEL)
    before(table)
    table.step(1, "slash", 2)
    assert not table.view()["seats"][1]["alive"] and table.prompt.kind == "invoke"
    return table


def test_a_seat_between_two_generals_keeps_its_say():
    table = between_generals(lambda table: table.do(actions.propose, "p2", None))
    assert table.view()["room"].proposal.waiting == (1,)
    table.do(actions.vote, "p1", agree=False)
    table.do(actions.propose, "p1", None)
    assert not table.room.paused_at and table.view()["room"].proposal.waiting == (2,)
    table.do(actions.vote, "p2", agree=True)
    assert table.room.paused_at


def test_a_table_is_not_deserted_while_a_seat_is_between_two_generals():
    table = between_generals()
    table.do(lambda draft: draft.emit(TakenOver(1)))
    table.do(upkeep.run_bots, ["p1", "p2"])
    assert table.room.grace is None and table.view()["seats"][1]["general"] == "machao"


def test_a_recap_tells_of_a_death_although_the_seat_lives_again():
    table = between_generals()
    table.step(1, "pass")
    told = recap_for(table.match, "p2")
    assert told.changes == [SeatChange(2, 1, 4, died=True)]
    assert "machao" in [line.say.character for line in told.story if line.say]


@pytest.mark.parametrize(("action", "hp"), [("use", 2), ("pass", 3)])
def test_an_order_can_wait_for_a_general_who_has_yet_to_enter(action, hp):
    orders = Orders((Order("xiaoxi", action), Order("tieji", "pass")))
    table = between_generals(lambda table: table.do(actions.set_orders, "p2", orders))
    table.step(1, "pass")
    assert table.prompts == [table.prompt] and table.view()["seats"][0]["hp"] == hp


def test_an_order_declines_feiyang_but_never_picks_the_cards_to_pay_with():
    for action, is_asked in (("use", True), ("pass", False)):
        table = at_the_start(LANDLORD)
        assert table.prompt.options[0].do == "feiyang"
        table.do(actions.add_order, "p1", Order("feiyang", action))
        assert any(prompt.options[0].do == "feiyang" for prompt in table.prompts) is is_asked


def test_the_preset_saves_a_partner_whatever_was_guessed():
    text = """
    title = "A Tiger is dying, and the other has a 桃"
    game = "doubles"
    seats = [
      { general = "sunquan", hand = ["slash"] },
      { general = "ganning", hp = 1 },
      { general = "zhangfei", hand = ["peach"] },
      { general = "huanggai", hand = ["peach"] },
    ]
    """
    table = at_the_start(text)
    table.do(actions.guess, "p3", [Guess(2, "dragon")])
    for player in ("p3", "p4"):
        table.do(actions.set_orders, player, PRESET)
    table.step(1, "slash", 2)
    table.run_bots()
    seats = table.view()["seats"]
    assert seats[1]["alive"] and [seat["hand_count"] for seat in seats[2:]] == [0, 1]


@pytest.mark.parametrize("bids", [("3",), ("1", "3")])
def test_conceding_before_there_are_sides_counts_for_the_side_that_the_seat_gets(bids):
    table = Table(3, game="landlord")
    for stake in bids:
        prompt = table.prompts[0]
        if stake == bids[-1]:
            table.do(actions.concede, table.player(3))
        table.answer(prompt, first_pick(prompt, [x.mode for x in prompt.options].index(stake)))
    landlord, peasant = len(bids), 3 - len(bids)
    for seat in (landlord, peasant):
        table.do(actions.concede, table.player(seat))
    table.run_bots()
    assert table.room.winners == (peasant,) and audit(table.sealed()).ok


@pytest.mark.parametrize(
    ("game", "kind", "change"),
    [
        ("landlord", "bid", lambda body: {"stake": (body.get("stake", 0) + 1) % 4}),
        ("landlord", "stake_set", lambda body: {"seat": body["seat"] % 3 + 1}),
        ("one_on_one", "general_drafted", lambda body: {"general": "liubei"}),
        ("one_on_one", "lined_up", lambda body: {"generals": body["generals"][::-1]}),
        ("doubles", "generals_offered", lambda body: {"generals": body["generals"][::-1]}),
    ],
)
def test_the_audit_names_a_tampered_step_of_the_set_up(game, kind, change):
    sealed = sealed_match(bot_game(game))
    bodies, seq = bodies_of(sealed), seqs_of(sealed, kind)[0]
    bodies[seq - 1] |= change(bodies[seq - 1])
    problem = audit(rechained(sealed, bodies)).problems[0]
    assert (problem.check, problem.seq, problem.cause.code) == ("rules", seq, "event_differs")


def test_a_transcript_and_why_call_a_seat_by_the_general_that_it_had_then():
    sealed = sealed_match(bot_game("one_on_one"))
    record = open_record(sealed)
    texts, bodies = record.game.catalog(record.setup).texts, bodies_of(sealed)
    told = transcript(record, "en")
    lines = dict(re.findall(r"(?m)^ *(\d+)  (.*)$", told.split("\n\n", 1)[1]))
    assert lines[str(seqs_of(sealed, "general_drafted")[0])].startswith("Bot 2[2] drafts")

    playing = {}
    for seq, body in enumerate(bodies, 1):
        if body["type"] == "general_chosen":
            playing[body["seat"]] = texts[f"character.{body['general']}"].en
            assert playing[body["seat"]] in told.splitlines()[body["seat"]]
        elif body["type"] == "died":
            assert f"{playing[body['seat']]}[{body['seat']}]" in lines[str(seq)]
            assert lines[str(seq)] in [x.text for x in explain(record, seq, "en").lines]


def test_why_and_the_audit_name_a_line_up_but_the_rival_is_not_told():
    sealed = sealed_match(bot_game("one_on_one"))
    record, seq = open_record(sealed), seqs_of(sealed, "lined_up")[0]
    texts, lined_up = record.game.catalog(record.setup).texts, record.events[seq - 1]
    names = ", ".join(texts[f"character.{id}"].en for id in lined_up.generals)
    for viewer in (0, 1, 2):
        lines = explain(record, seq, "en", viewer).lines
        assert any(names in line.text for line in lines) is (viewer == lined_up.seat)
    assert lined_up.generals in [each.characters for each in audit(sealed).decisions]
