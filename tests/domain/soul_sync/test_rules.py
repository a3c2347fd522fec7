"""Rules that a scenario file cannot state. The rest are in tests/scenarios/soul_sync."""

import pytest

from domain.kernel.cards import SPECTATOR
from domain.kernel.errors import BadInput
from domain.kernel.events import Abandoned, Awaited, Decided
from domain.kernel.play import Play
from domain.kernel.prompts import first_pick, timeout_answer
from domain.kernel.secrets import awaited, see
from domain.soul_sync import events as ev
from domain.soul_sync.characters import FORMS
from domain.soul_sync.game import SOUL_SYNC
from domain.soul_sync.rules.verbs import Verbs
from tests.domain.soul_sync.tables import SEED, Laid, seat


def test_the_forms_have_their_written_numbers():
    assert {id: (form.hp, form.max_ap, form.ran) for id, form in FORMS.items()} == {
        "brs": (4, 6, 1),
        "brs_synced": (6, 8, 1),
        "dm": (4, 7, 2),
        "dm_synced": (5, 9, 3),
        "bgs": (5, 6, 1),
        "bgs_synced": (7, 7, 1),
        "str": (4, 4, 0),
        "str_synced": (5, 6, 1),
    }


def test_picks_stay_sealed_until_the_last_and_may_repeat():
    play = Play(SOUL_SYNC, SOUL_SYNC.settle(3, {}, None), SEED, strict=True)
    prompts = play.flow.prompts
    play.take_events()
    for prompt in prompts[:2]:
        play.answer(prompt.seat, first_pick(prompt, 1))

    assert [see(SOUL_SYNC, event, 3) for event in play.take_events()] == [Decided(1), Decided(2)]
    assert SOUL_SYNC.characters(play.table) == (None, None, None)
    play.answer(3, first_pick(prompts[2], 0))
    assert SOUL_SYNC.characters(play.table) == ("dm", "dm", "brs")
    assert [(len(p.hand), p.ap) for p in play.table.players] == [(7, 5), (6, 2), (6, 2)]


def test_one_player_gets_two_house_bots():
    setup = SOUL_SYNC.settle(1, {}, None)
    assert (setup.seats, setup.house_bots) == (3, 2)


def test_fixed_characters_go_round_the_seats():
    setup = SOUL_SYNC.settle(3, {"Characters": " DM, bgs"}, None)
    assert SOUL_SYNC.characters(Play(SOUL_SYNC, setup, SEED).table) == ("dm", "bgs", "dm")


@pytest.mark.parametrize(
    ("seats", "options", "cause"),
    [
        (0, {}, "1 to 6 seats"),
        (7, {}, "1 to 6 seats"),
        (2, {"askng": "everyone"}, "did you mean 'asking'"),
        (2, {"asking": "all"}, "unknown value of asking"),
        (2, {"asking": 1}, "holders or everyone"),
        (2, {"characters": "dm_synced"}, "did you mean 'dm'"),
        (2, {"characters": {"dm": 1}}, "takes a list"),
    ],
)
def test_bad_options_are_refused(seats, options, cause):
    with pytest.raises(BadInput, match=cause):
        SOUL_SYNC.settle(seats, options, None)


def emptied(*seats, to, leaving=0):
    """The table with all but a few cards of the deck moved elsewhere."""
    cards = Laid(*seats).table.deck[leaving:]
    moved = ev.Moved("deck", to, "draw", len(cards), cards, seat=2 if to == "hand" else None)
    return Laid(*seats, then=[moved])


def test_the_graveyard_becomes_the_deck_in_the_middle_of_a_draw():
    laid = emptied(seat("dm", hand="insight"), seat("dm"), to="graveyard", leaving=1).do("insight")

    assert len(laid.table.player(1).hand) == 2
    assert [card.name for card in laid.table.graveyard] == ["insight"]
    assert len(laid.table.deck) == 87


def test_with_deck_and_graveyard_empty_nothing_is_drawn():
    laid = emptied(seat("dm", hand="insight"), seat("dm"), to="hand").do("insight")
    assert laid.table.player(1).hand == ()


def test_a_search_shows_no_order_or_count_and_shuffles_the_deck():
    laid = Laid(seat("str", hand="mend"), seat("dm"), start="turn").do("requisition")
    designs, before = laid.table.designs, laid.table.deck

    assert [card.name for card in laid.prompt.shown] == [
        id for id, design in designs.items() if design.kind == "equipment"
    ]
    laid.do("pick")
    assert list(laid.table.deck) != [card for card in before if card in laid.table.deck]


def test_a_search_may_find_nothing():
    deck = '[[cards]]\nid = "a"\nkind = "attack"\ncount = 40\nname = { zh = "a", en = "a" }'
    laid = Laid(seat("str", hand="a"), seat("dm"), start="turn", deck=deck).do("requisition")
    assert (laid.prompt.kind, laid.table.player(1).equipment) == ("play", ())


def test_the_end_of_round_100_is_a_draw():
    last_turn = [ev.TurnBegan(1, 100), ev.PhaseBegan("main1")]
    laid = Laid(seat("dm"), seat("dm"), then=last_turn).do("end_turn")
    assert laid.play.flow.end is None
    assert laid.do("end_turn").play.flow.end.result == "draw"


def test_a_timeout_ends_the_whole_turn():
    laid = Laid(seat("dm", hand="quick_cut"), seat("dm"))
    laid.answer(timeout_answer(laid.prompt))
    assert laid.table.current == 2


@pytest.mark.parametrize(
    ("able", "unable"),
    [
        ({"traps": "afterimage"}, {"traps": "dispel"}),
        ({"traps": "limiter"}, {"traps": "envy"}),
        ({"hand": "mend"}, {"hand": "scope"}),
    ],
)
def test_who_could_respond_is_secret(able, unable):
    def attacked(keys, asking):
        attacker = seat("dm", hand="quick_cut")
        return Laid(attacker, seat("brs", **keys), asking=asking).do("pass", "quick_cut")

    holder, other = attacked(able, "holders"), attacked(unable, "holders")
    assert (holder.prompt.seat, other.prompt.seat) == (2, 1)
    assert awaited(holder.play.flow, 1) == ()
    holder.do("pass")
    for viewer in (1, SPECTATOR):
        assert holder.seen_by(viewer) == other.seen_by(viewer)
        assert SOUL_SYNC.view(holder.table, viewer) == SOUL_SYNC.view(other.table, viewer)

    everyone = [attacked(keys, "everyone") for keys in (able, unable)]
    for laid in everyone:
        while laid.prompt.seat == 2:
            laid.do("pass")
    assert everyone[0].play.flow.asked == everyone[1].play.flow.asked
    assert everyone[1].play.flow.asked[1] > 0


def test_a_battle_prompt_says_nothing_of_the_hand():
    armed, unarmed = (Laid(seat("dm", hand=card), seat("dm")) for card in ("quick_cut", "mend"))
    assert armed.do("pass").seen_by(2) == unarmed.do("pass").seen_by(2)
    assert unarmed.seen_by(2)[-1] == Awaited(1, "play")


def test_a_set_trap_shows_only_to_its_owner():
    laid = Laid(seat("dm", hand="mirror"), seat("dm")).do("mirror")
    assert "mirror" in repr(laid.seen_by(1))
    assert "mirror" not in repr([laid.seen_by(2), SOUL_SYNC.view(laid.table, 2)])
    assert SOUL_SYNC.view(laid.table, 2).seats[0].trap_count == 1


@pytest.mark.parametrize(
    ("attacker", "ap", "hp", "vital"),
    [
        ("dm", 5, 2, False),
        ("dm", 5, 1, True),
        ("dm_synced", 5, 4, True),
        ("dm_synced", 1, 4, False),
    ],
)
def test_a_response_is_vital_when_passing_may_be_fatal(attacker, ap, hp, vital):
    laid = Laid(seat(attacker, ap=ap, hand="quick_cut"), seat("dm", hp=hp, traps="afterimage"))
    assert laid.do("pass", "quick_cut").prompt.vital is vital


@pytest.mark.parametrize(("hp", "vital"), [(3, True), (4, False)])
def test_damage_among_an_attack_cards_effects_is_at_stake_too(hp, vital):
    deck = """
        [[cards]]
        id = "a"
        name = { zh = "a", en = "a" }
        kind = "attack"
        count = 30
        effects = [{ do = "damage", amount = 2 }]
        [[cards]]
        id = "t"
        name = { zh = "t", en = "t" }
        kind = "trap"
        count = 10
        when = "attack"
        effects = [{ do = "negate" }]
    """
    laid = Laid(seat("dm", hand="a"), seat("dm", hp=hp, traps="t"), deck=deck).do("pass", "a")
    assert (laid.prompt.amount, laid.prompt.vital) == (3, vital)
    assert laid.do("pass").table.player(2).hp == hp - 3


def test_after_a_fault_the_cards_in_play_are_cleared_and_the_next_turn_begins(monkeypatch):
    laid = Laid(seat("dm", hand="soul_bolt"), seat("dm", hp=1), seat("dm"))

    async def fails_halfway(game, seat, amount, source):
        game.emit(ev.Damaged(seat, amount, -1, source))
        raise RuntimeError

    monkeypatch.setattr(Verbs, "damage", fails_halfway)
    laid.play = Play(SOUL_SYNC, laid.setup, SEED, laid.events)
    laid.do("soul_bolt")

    assert Abandoned("raised") in laid.events
    assert (laid.table.resolving, laid.table.living(), laid.prompt.seat) == ((), [1, 3], 3)
    assert SOUL_SYNC.violations(laid.table) == []


def test_the_summary_credits_damage_healing_and_kills():
    healer = seat("brs_synced", hp=3, hand="heavy_blow")
    laid = Laid(healer, seat("dm", hp=2)).do("nameless_grace", "pass", "heavy_blow")
    summary = SOUL_SYNC.summarize(laid.setup, laid.events)

    assert [
        (s.character, s.alive, s.damage_dealt, s.damage_taken, s.healing, s.kills)
        for s in summary.seats
    ] == [("brs", True, 2, 0, 0, 1), ("dm", False, 0, 2, 1, 0)]
    assert (summary.hurts, summary.hp_by_round) == (((1, 2, 2),), ((3, 2), (4, 0)))


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        (seat("dm", hp=5), "seat 1: hp: dm has at most 4"),
        (seat("dm_synced", progress=1), "seat 1: progress"),
        (seat("dm", traps="mend"), "seat 1: traps: 'mend' is no trap card"),
        (seat("dm", equipment="scope scope exo_frame"), "seat 1: equipment: at most 2"),
    ],
)
def test_a_scenario_cannot_lay_an_impossible_table(keys, cause):
    with pytest.raises(BadInput, match=cause):
        Laid(keys, seat("dm"))
