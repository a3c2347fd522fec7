"""The modes for two, three and four, around the table."""

from playwright.sync_api import expect

from domain.games import GAMES
from tests.support.replays import replay_file
from tests.web.browsing import NARROW_PHONE, PHONE, check_axe
from tests.web.geometry import out_of_sight
from tests.web.people import Person, play_out
from tests.web.site.test_lobby import chip, view_at
from tests.web.site.test_pools import created


def party(page, size):
    return chip(page, "How many are playing?", size)


def test_the_lobby_suggests_a_mode_for_the_party_and_lets_it_choose_another(visitor):
    page = visitor(size=NARROW_PHONE)
    page.goto("/")
    for size, mode in (("2", "1v1"), ("4", "2v2"), ("5+", "Identity"), ("3", "Landlord")):
        party(page, size).check()
        expect(chip(page, "Sanguosha", mode)).to_be_checked()
        assert out_of_sight(page, ".choosing .chip, .calls .button") == []
    page.get_by_role("button", name="Create a table").tap()
    form = page.get_by_role("dialog")
    expect(form.get_by_role("group", name="Seats", exact=True)).to_have_count(0)
    form.get_by_label("Identity").check()
    expect(chip(form, "Seats", "3")).to_be_checked()
    expect(form.locator(".house-rules")).not_to_contain_text("Bidding")
    form.get_by_label("1v1").check()
    expect(form.get_by_role("group", name="Pool")).to_contain_text("56 generals")
    form.get_by_label("Landlord", exact=True).check()
    form.get_by_text("Packs and rules").tap()
    form.get_by_label("Bidding").uncheck()
    assert created(page)["bidding"] is False
    view = view_at(page)
    assert (view["game"], view["room"]["size"], len(view["room"]["members"])) == ("landlord", 3, 1)


def test_two_people_who_choose_2v2_are_partners_against_bots(site, visitor):
    page = visitor(size=PHONE)
    page.goto("/")
    party(page, "2").check()
    chip(page, "Sanguosha", "2v2").check()
    page.get_by_role("button", name="Create a table").tap()
    expect(page.get_by_label("Two of us together")).to_be_checked()
    chip(page, "Bots among the 4 seats", "1").check()
    page.get_by_label("Two of us together").check()
    chip(page, "Who may join", "Anyone").check()
    with page.expect_request(lambda x: x.url.endswith("/matches") and x.method == "POST") as sent:
        created(page)
    assert sent.value.post_data_json["together"] is True

    friend, match = Person(site.url), view_at(page)["id"]
    friend.post(f"/matches/{match}/join")
    friend.prompt_in(match)
    members = view_at(page)["room"]["members"]
    seats = sorted(each["seat"] for each in members if not each["bot"])
    assert tuple(seats) in GAMES["doubles"].partners


def test_a_mode_teaches_its_own_rules_first_and_lists_what_it_has(visitor):
    page = visitor(size=PHONE)
    page.goto("/learn?game=landlord")
    expect(page.locator(".lesson h2")).to_contain_text(["One against", "Bidding", "On your turn"])
    expect(page.locator(".roles b")).to_have_text(["Landlord", "Peasant"])
    page.get_by_role("link", name="See the cards").tap()
    page.get_by_label("Roles").check()
    names = page.get_by_role("heading", level=3)
    expect(names).to_have_text(["Landlord", "Peasant", "Soaring", "Overbearing", "Legacy"])
    check_axe(page)

    page.get_by_label("1v1").check()
    expect(page.get_by_text("Left out of this mode: Liu Bei.")).to_be_visible()
    page.get_by_role("searchbox").fill("xiaoxi")
    expect(names.first).to_have_text("Ma Chao")


def test_a_summary_has_every_general_and_the_scores(site, visitor):
    page, me = visitor(size=NARROW_PHONE), Person(site.url)
    duel = me.upload(replay_file("one_on_one", 2))
    page.goto(f"/matches/{duel}/summary")
    texts = GAMES["one_on_one"].catalog(None).texts
    played = [x for seat in me.get(f"/matches/{duel}/summary")["seats"] for x in seat["characters"]]
    assert len(played) > 3
    expect(page.locator(".roster .clip")).to_have_text([texts[f"character.{x}"].en for x in played])

    match = play_out(me.host(game="landlord", bots=2, bot_kind="basic"), me)
    summary = me.get(f"/matches/{match}/summary")
    scores = [f"{x['score']:+}".replace("-", "−").replace("+0", "0") for x in summary["seats"]]
    page.goto(f"/matches/{match}/summary")
    expect(page.locator(".heading")).to_contain_text(f"Stake {summary['stake']}")
    expect(page.locator(".score")).to_have_text([f"Score {score}" for score in scores])

    catalogs = []
    page.on("request", lambda x: "/catalog" in x.url and catalogs.append(x.url))
    me.enter(page).goto(me.history)
    [mine] = [score for score, x in zip(scores, summary["seats"], strict=True) if not x["bot"]]
    expect(page.locator(".slip")).to_contain_text(f"Score {mine}")
    assert len(catalogs) == len({game.family for game in GAMES.values()})
