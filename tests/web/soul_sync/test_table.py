import json

import msgspec
import pytest
from playwright.sync_api import expect

from domain.bots.selfplay import play_out
from domain.bots.soul_sync import POLICIES
from domain.kernel.cards import OMNISCIENT, SPECTATOR
from domain.kernel.play import fold
from domain.kernel.randomness import simulation_seed
from domain.kernel.secrets import see
from domain.soul_sync.events import EVENT_TYPES, Arranged
from domain.soul_sync.game import SOUL_SYNC
from tests.support.staging import asked
from tests.web.browsing import DESKTOP, PHONE, check_axe
from tests.web.table.player import fullest_pick, play_to_the_end
from tests.web.table.staging import set_up, stage

APPLIED = """async ([module, json]) => {
  const { page } = await import(module);
  let [view, runs] = JSON.parse(json);
  const after = (events) => (view = events.reduce((old, event) => page.apply(old, event), view));
  return JSON.stringify(runs.map(after));
}"""


def test_a_solo_match_is_played_to_its_end_and_replayed(site, visitor):
    page = visitor(size=PHONE)
    [player] = set_up(site, [page], asked("character"), game="soul_sync", seats=1)
    player.set_speed("instant")
    expect(page.locator(".wing .unit")).to_have_count(2)
    expect(page.locator(".recruit")).to_have_count(4)
    check_axe(page)

    play_to_the_end(player)

    view = player.get()
    ending = page.get_by_role("dialog", name="The match is over")
    expect(ending).to_contain_text("You won" if view["you"] in view["winners"] else "You lost")
    expect(page.locator(".unit.out")).to_have_count(2)
    ending.locator('a[href$="/replay"]').click()
    expect(page.locator(".replay-stage .unit")).to_have_count(3)


@pytest.mark.parametrize(
    ("scenario", "until", "size", "option"),
    [
        ("trap", asked("respond", say="ask.trap.attack"), PHONE, 0),
        ("ward", asked("invoke", wants="ward"), DESKTOP, 0),
        ("sky_rend", asked("invoke", wants="sky_rend"), PHONE, -2),
        ("rearm", asked("pick", about="rearm"), PHONE, -1),
        ("shatter", asked("pick", say="ask.destroy"), DESKTOP, 0),
        ("overflow", asked("overflow"), PHONE, 0),
        ("twin_reap", None, PHONE, -3),
        ("all_in", None, DESKTOP, -3),
    ],
    ids=["trap", "ward", "sky_rend", "search", "destroy", "overflow", "two_targets", "all_in"],
)
def test_each_kind_of_prompt_is_answered_by_tapping(site, visitor, scenario, until, size, option):
    [player] = stage(site, [visitor(size=size)], f"soul_sync/{scenario}", until)
    prompt = player.shown_prompt()
    index = option % len(prompt["options"])
    player.answer(prompt, index, *fullest_pick(prompt["options"][index]))


@pytest.mark.parametrize(("size", "language"), [(PHONE, "en"), (DESKTOP, "zh")])
def test_a_full_table_shows_each_seats_numbers_and_only_my_traps(site, visitor, size, language):
    page = visitor(size=size, language=language)
    [player] = stage(site, [page], "soul_sync/six_seats")
    player.shown_prompt()
    view = player.get()
    me = view["seats"][view["you"] - 1]

    for seat in view["seats"]:
        unit = page.locator(f'.unit[data-seat="{seat["seat"]}"]')
        expect(unit.locator(".meter b")).to_have_text([str(seat["hp"]), str(seat["ap"])])
        expect(unit.locator(".set .full")).to_have_count(seat["trap_count"])
        expect(unit.locator(".gauge")).not_to_be_empty()
        expect(unit).to_be_in_viewport(ratio=0.95)
        if seat is not me:
            distance = me["distances"][seat["seat"] - 1]
            expect(unit.locator(".range")).to_contain_text(str(abs(distance)))
            expect(unit.locator(".range.within")).to_have_count(int(distance <= 0))
    expect(page.locator(".soul-slip.is-trap")).to_have_count(me["trap_count"])
    expect(page.locator(".cards-held")).to_be_in_viewport(ratio=0.95)
    check_axe(page)


def comparable(view):
    """Without cards' ids and their order in a zone, which only the server's next view settles."""
    for holder, zones in [(view, ["graveyard"])] + [
        (seat, ["hand", "equipment", "traps"]) for seat in view["seats"]
    ]:
        for zone in filter(holder.get, zones):
            holder[zone] = sorted(c if isinstance(c, str) else c["name"] for c in holder[zone])
    return view


def test_applying_the_visible_events_reaches_the_servers_view(site, visitor):
    page = visitor()
    stage(site, [page], "soul_sync/two_seats")
    root = page.locator("script[type=module]").get_attribute("src").split("/table/")[0]
    setup, applied = SOUL_SYNC.settle(6, {}, None), set()
    for number, viewer in enumerate((1, SPECTATOR, 4, OMNISCIENT) * 2):
        _, events = play_out(SOUL_SYNC, setup, simulation_seed(number), [POLICIES["smart"]] * 6)
        applied.update(map(type, events))
        state = fold(SOUL_SYNC, setup, ())
        start, runs, views = SOUL_SYNC.view(state[0], viewer), [], []
        for at in range(0, len(events), 13):
            state = fold(SOUL_SYNC, setup, events[at : at + 13], state)
            runs.append([seen for e in events[at : at + 13] if (seen := see(SOUL_SYNC, e, viewer))])
            views.append(SOUL_SYNC.view(state[0], viewer))
        data = msgspec.json.encode([start, runs]).decode()
        reached = json.loads(page.evaluate(APPLIED, [f"{root}/games/soul_sync/index.js", data]))
        for ours, servers in zip(reached, json.loads(msgspec.json.encode(views)), strict=True):
            assert comparable(ours) == comparable(servers)
    assert set(EVENT_TYPES) - applied == {Arranged}
