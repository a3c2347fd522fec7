"""The tables of 1v1, 斗地主 and 2v2, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from domain.games import GAMES
from tests.support.staging import asked
from tests.web.browsing import NARROW_PHONE, PHONE, check_axe
from tests.web.geometry import out_of_sight, overlaps, resize, spills
from tests.web.table.player import Player, give_way, play_to_the_end, take_a_step
from tests.web.table.staging import set_up, stage
from tests.web.table.test_guide import follow, turn_on
from tests.web.table.test_layout import PARTS, check_every_size

SMALL_PHONE = {"width": 360, "height": 640}
ADVISED_MOVES = 10
MODES = ("one_on_one", "landlord", "doubles")


def open_mode(site, pages, game, until=None, **terms):
    players = set_up(site, pages, until, game=game, seats=GAMES[game].default_seats, **terms)
    for player in players:
        player.set_speed("instant")
    return players


def names_of(game, ids, language="en"):
    texts = GAMES[game].catalog(None).texts
    return [texts[f"character.{id}"][language] for id in ids]


def named_on(page, names):
    """Anywhere in the document: a tip or a label counts too."""
    markup = page.locator("#app").inner_html()
    return [name for name in names if name in markup]


def own_seat(player):
    view = player.get()
    return view["seats"][view["you"] - 1]


@pytest.mark.parametrize("game", MODES)
def test_a_match_is_played_to_its_end(site, visitor, game):
    page = visitor(size=PHONE, language="zh")
    [player] = open_mode(site, [page], game, options={"packs": ["standard"]})
    for card in ("nullification", "dodge", "slash", "peach"):
        player.give_order(wants=card, action="pass")

    moves = []

    def step(_):
        """Giving way after a few turns keeps the match short."""
        moves.append((take_a_step if sum(moves) < ADVISED_MOVES else give_way)(player))
        return moves[-1]

    play_to_the_end(player, step=step)

    view, ending = player.get(), page.locator(".ending")
    expect(ending).to_contain_text("你赢了" if view["you"] in view["winners"] else "你输了")
    seats = sorted(view["seats"], key=lambda seat: seat["seat"] not in view["winners"])
    played = [id for seat in seats for id in (*seat["fallen"], seat["general"])]
    expect(ending.locator(".called")).to_have_text(names_of(game, played, "zh"))
    stakes = [(view["stake"] or 0) * (2 if seat["role"] == "landlord" else 1) for seat in seats]
    signs = ["+" if seat["seat"] in view["winners"] else "−" for seat in seats]
    scores = [f"{sign}{stake}" for sign, stake in zip(signs, stakes, strict=True) if stake]
    expect(ending.locator(".score")).to_have_text(scores)
    assert spills(page, ".ending") == []


def test_a_bidder_reads_their_own_offer_and_the_stake_stays_in_sight(site, visitor):
    page = visitor(size=PHONE)
    first, second = open_mode(site, [page, visitor(size=PHONE)], "landlord")
    offer = names_of("landlord", own_seat(first)["offered"])
    expect(page.locator(".candidate .latin")).to_have_text(offer)
    expect(page.locator(".candidate:has(.entry)")).to_have_count(3)
    check_axe(page)

    first.answer(first.shown_prompt(), -1)
    expect(second.page.locator(".bids b")).to_have_text(["Passed", "To bid", "–"])
    assert named_on(second.page, offer) == []
    second.shown_prompt()
    second.sent_by(second.button("Stake 3").tap)
    expect(page.locator(".bids .leading")).to_contain_text("Landlord Stake 3")
    expect(second.page.locator("button.candidate")).to_have_count(5)
    for player in (first, second):
        expect(player.bar).to_have_attribute("data-kind", "general")
        player.answer(player.shown_prompt(), 0)

    role_skills = page.locator('[data-seat="2"] .skill[data-state="role"]')
    expect(role_skills).to_have_text(["Soaring", "Overbearing"])
    expect(second.bar).to_have_attribute("data-kind", "play")
    check_every_size(second.page)
    resize(page, NARROW_PHONE)
    expect(page.locator(".stake")).to_have_text("Stake 3")
    assert out_of_sight(page, ".stake") == overlaps(page, ".stake", "[data-seat]") == []


def test_the_peasant_who_is_left_chooses_a_legacy(site, visitor):
    [player] = stage(site, [visitor(size=PHONE)], "landlord/legacy", asked("target"))
    player.shown_prompt()
    player.sent_by(player.button("Recover 1 HP").tap)
    expect(player.page.locator(".near .beads .full")).to_have_count(3)


def test_only_a_partner_sees_the_offer_and_the_pick_as_it_is_made(site, visitor):
    pages = [visitor(size=PHONE) for _ in range(3)]
    me, partner, opponent = open_mode(site, pages, "doubles", seat=4)
    offer = names_of("doubles", own_seat(me)["offered"])
    expect(partner.page.locator(".offer .latin")).to_have_text(offer)
    expect(partner.page.locator(".briefing")).to_contain_text(f"is {own_seat(me)['name']}, in")

    me.answer(me.shown_prompt(), 2)
    expect(partner.page.locator(".offer .picked .latin")).to_have_text(offer[2])
    expect(me.page.locator(".candidate.picked .latin")).to_have_text(offer[2])
    check_axe(me.page)
    expect(opponent.page.locator(".candidate")).to_have_count(5)
    assert named_on(opponent.page, offer) == []


def test_a_partners_large_hand_is_legible_picked_face_up_and_hidden_from_others(site, visitor):
    page = visitor(size=SMALL_PHONE)
    me, opponent = stage(site, [page, visitor()], "doubles/large_hand")
    watcher = Player(visitor()).open(me.match_id)
    expect(page.locator(".seat.ally")).to_have_attribute("data-seat", "4")
    expect(page.locator(".slip .pips")).to_have_count(18)
    assert out_of_sight(page, ".slip") == overlaps(page, ".partners-hand", PARTS) == []
    check_axe(page)
    check_every_size(page)

    held = ["Barbarian Invasion", "Arrow Barrage", "Indulgence"]
    assert named_on(page, held) == held
    expect(opponent.page.locator(".slip b")).to_have_text(["Stone Axe"])
    for other in (opponent, watcher):
        expect(other.page.locator(".log")).to_contain_text("Lü Meng draws 1 card.")
        assert named_on(other.page, held) == []
    expect(watcher.page.locator(".partners-hand, .open-hand, .allied")).to_have_count(0)

    resize(page, SMALL_PHONE)
    me.set_speed("instant")
    prompt = me.shown_prompt()
    at, option = next(x for x in enumerate(prompt["options"]) if x[1]["do"] == "dismantle")
    me.answer(prompt, at, option["cards"]["among"], [4])
    expect(page.locator(".tray [data-card]:not(.back)")).to_have_count(19)
    me.shown_prompt()
    page.locator(".tray .name-indulgence").click()
    me.sent_by(me.button("Confirm").click)
    expect(page.locator(".slip .pips")).to_have_count(17)
    expect(page.locator(".slip.name-indulgence")).to_have_count(0)


def test_the_dead_still_see_their_partners_hand_and_what_it_draws(site, visitor):
    page = visitor()
    [player] = stage(site, [page], "doubles/slashed_at_1_hp", asked("respond"), company=["A", "B"])
    player.answer(player.shown_prompt(), -1)
    expect(page.locator(".prompt")).to_contain_text("You are out. You still win if your partner")
    expect(page.locator(".slip .pips")).to_have_count(2)
    expect(page.locator(".log p").last).to_have_text(re.compile(r"Zhao Yun draws \D"))


def test_all_can_follow_the_draft_but_only_its_taker_knows_a_face_down_general(site, visitor):
    pages = [visitor(size=SMALL_PHONE), visitor()]
    first, second = open_mode(site, pages, "one_on_one")
    watcher = Player(visitor()).open(first.match_id)
    laid = names_of("one_on_one", first.get()["laid_out"])
    for onlooker in (first.page, watcher.page):
        expect(onlooker.locator(".pool .latin")).to_have_text(laid)
        expect(onlooker.locator(".pool .back")).to_have_count(4)
        onlooker.locator(".pool .tile").nth(1).click()
        expect(onlooker.locator(".reading .entry").first).to_contain_text(laid[1])
        expect(onlooker.locator(".reading .entry").nth(1)).to_be_in_viewport(ratio=0.9)
    assert out_of_sight(first.page, ".tile") == []
    check_axe(first.page)

    second.shown_prompt()
    second.page.locator(".pool .tile").last.click()
    second.sent_by(second.button("Confirm").click)
    taken = names_of("one_on_one", own_seat(second)["drafted"])
    expect(second.page.locator(".reading")).to_contain_text(taken[0])
    for onlooker in (first.page, watcher.page):
        expect(onlooker.locator(".draft-rows > .offer .back")).to_have_count(1)
        expect(onlooker.locator(".pool .back")).to_have_count(3)
        assert named_on(onlooker, taken) == []


def test_a_line_up_is_tapped_in_order_and_changed_until_it_is_confirmed(site, visitor):
    page = visitor(size=SMALL_PHONE)
    [player] = open_mode(site, [page], "one_on_one", asked("line_up"))
    options = player.shown_prompt()["options"]
    drafted = names_of("one_on_one", own_seat(player)["drafted"])
    tiles, order = page.locator(".tile[data-options]"), page.locator(".line-up .latin")
    advised = names_of("one_on_one", options[player.get("/hint")["answer"]["option"]]["characters"])
    player.button("Hint").click()
    expect(order).to_have_text(advised)
    expect(player.bar.locator(".advice")).to_contain_text(" → ".join(advised))
    page.keyboard.press("Escape")
    expect(order).to_have_count(0)

    for at in (4, 0, 2, 0):
        tiles.nth(at).click()
    expect(order).to_have_text([drafted[4], drafted[2]])
    expect(player.button("Confirm")).to_be_disabled()
    tiles.nth(1).click()
    check_axe(page)
    player.sent_by(player.button("Confirm").click)
    expect(page.locator(".near .latin")).to_have_text(drafted[4])
    expect(page.locator(".kit .benched")).to_have_text([drafted[2], drafted[1]])
    expect(page.locator(".seat .benched")).to_have_text(["?", "?"])


def test_the_guide_leads_through_a_line_up(site, visitor):
    player = turn_on(*open_mode(site, [visitor(size=PHONE)], "one_on_one", asked("line_up")))
    advised = player.get()["prompt"]["options"][player.get("/hint")["answer"]["option"]]
    assert follow(player) == ["data-options"] * 3 + ["confirm"]
    seat = own_seat(player)
    assert [seat["general"], *seat["reserves"]] == advised["characters"]


def test_a_dock_that_ends_on_half_a_pixel_costs_the_board_nothing(site, visitor):
    page = visitor(size=PHONE)
    [player] = stage(site, [page], "one_on_one/slashed_at_1_hp", asked("respond"))
    player.shown_prompt()
    fit = page.evaluate("""async () => {
      const dock = document.querySelector(".dock");
      dock.style.height = `${dock.offsetHeight + 0.5}px`;
      dock.className += " changed";
      await new Promise(requestAnimationFrame);
      return document.querySelector(".board").dataset.fit;
    }""")
    assert fit == ""


def test_a_reserve_enters_and_the_past_keeps_the_fallen_generals_name(site, visitor):
    page = visitor(size=PHONE)
    player, rival = stage(site, [page, visitor()], "one_on_one/slashed_at_1_hp", asked("respond"))
    page.evaluate("""() => {
      window.said = [];
      const note = () => said.push(document.querySelector(".board").innerText);
      const changes = { childList: true, characterData: true, subtree: true };
      new MutationObserver(note).observe(document.body, changes);
    }""")
    player.set_speed("fast")
    player.answer(player.shown_prompt(), -1)
    expect(page.locator(".kit .fallen .benched")).to_have_text("Gan Ning")
    expect(page.locator(".kit .reserves .benched")).to_have_text("Huang Yueying")
    said = "\n".join(page.evaluate("said"))
    assert "Gan Ning is killed" in said and "Your next general enters" in said
    assert "You are out" not in said

    log = rival.page.locator(".log")
    expect(log).to_contain_text("Zhao Yun enters")
    expect(log).to_contain_text("Gan Ning is killed by Sun Quan")
    assert named_on(rival.page, ["Huang Yueying"]) == []
    rival.shown_prompt()
    check_every_size(rival.page)
    assert out_of_sight(rival.page, ".benched") == []
    rival.choose_in_menu("Since your last move")
    recap = rival.page.get_by_role("dialog")
    expect(recap.locator(".tag")).to_contain_text(["Gan Ning"])
    expect(recap).to_contain_text("Gan Ning is killed by Sun Quan")
