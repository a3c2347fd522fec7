"""Quick phrases, flowers and eggs."""

import pytest
from playwright.sync_api import expect

from tests.support.waiting import wait_for
from tests.web.browsing import NARROW_PHONE, check_axe
from tests.web.table.staging import stage

WATCH = """([vitals]) => {
  const overlap = (one, other) => {
    const [a, b] = [one, other].map((each) => each.getBoundingClientRect());
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  };
  const all = (selector) => [...document.querySelectorAll(selector)];
  const takesTaps = (element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
  };
  window.shown = [];
  window.toasts = [];
  const note = (list, describe) => new MutationObserver((changes) => list.push(
    ...changes.flatMap((change) => [...change.addedNodes]).map(describe)));
  note(toasts, (toast) => toast.textContent)
    .observe(document.querySelector("#toasts"), { childList: true });
  note(shown, (gesture) => ({
    words: gesture.querySelector(".sr-only").textContent,
    seats: all("[data-seat]").filter((seat) => overlap(seat, gesture))
      .map((seat) => +seat.dataset.seat),
    in_the_way: takesTaps(gesture)
      || all(`${vitals}, .prompt button, [data-card]`).some((each) => overlap(each, gesture)),
    moves: gesture.getAnimations({ subtree: true }).length > 0,
  })).observe(document.querySelector(".gestures"), { childList: true });
}"""
"""A gesture goes by itself, so it is described as it appears."""


def shown_on(player, count):
    wait_for(lambda: player.page.evaluate("shown.length") >= count, "a gesture")
    return player.page.evaluate("shown")[-1]


def make(player, name):
    player.button("Phrases, flowers and eggs").click()
    player.button(name).click()
    expect(player.page.get_by_role("dialog")).to_have_count(0)


def read_the_chat(player):
    """Returns its lines, after which anything new counts as unread."""
    player.page.get_by_role("button", name="聊天").tap()
    expect(player.page.get_by_label("对全桌说……")).to_be_visible()
    lines = player.page.locator(".message").all_inner_texts()
    player.page.keyboard.press("Escape")
    return lines


@pytest.mark.parametrize(("game", "hp"), [("identity", ".beads"), ("soul_sync", ".meter.hp")])
def test_a_gesture_shows_once_at_its_seat_in_the_readers_language(site, visitor, game, hp):
    pages = [visitor(motion=True), visitor(size=NARROW_PHONE, language="zh")]
    pages[1].clock.install()
    speaker, reader = stage(site, pages, f"{game}/four_seats")
    members = speaker.get()["room"]["members"]
    mine, theirs = (members[each.get()["you"] - 1] for each in (speaker, reader))
    seq = speaker.get()["seq"]
    assert read_the_chat(reader) == []
    for each in pages:
        each.evaluate(WATCH, [hp])

    make(speaker, "Nicely played!")
    said = shown_on(reader, 1)
    assert said["words"] == f"{mine['name']}：这一手漂亮！"
    assert mine["seat"] in said["seats"] and not said["in_the_way"]

    speaker.page.locator("[data-card].open").first.click()
    make(speaker, f"Throw an egg at {theirs['name']}")
    for player, moves in ((speaker, True), (reader, False)):
        egg = shown_on(player, 2)
        assert (egg["seats"], egg["in_the_way"], egg["moves"]) == ([theirs["seat"]], False, moves)
    expect(speaker.page.locator('[data-card][aria-pressed="true"]')).to_have_count(1)
    assert speaker.get()["seq"] == seq
    assert reader.page.evaluate("toasts") == []
    reader.page.clock.fast_forward(4000)
    expect(reader.page.locator(".gestures > *")).to_have_count(0)

    reader.page.reload()
    assert read_the_chat(reader) == [
        f"{mine['name']} 这一手漂亮！",
        f"{mine['name']} 朝{theirs['name']}扔了一个鸡蛋",
    ]
    assert reader.page.locator(".gestures > *").count() == 0


def test_a_player_who_hides_gestures_meets_none(site, visitor):
    pages = [visitor(), visitor(size=NARROW_PHONE, language="zh")]
    speaker, reader = stage(site, pages, "identity/three_seats")
    read_the_chat(reader)
    reader.page.evaluate(WATCH, [".beads"])
    reader.button("菜单").tap()
    reader.page.get_by_label("显示快捷语、鲜花和鸡蛋").uncheck()
    reader.page.keyboard.press("Escape")

    speaker.button("Phrases, flowers and eggs").click()
    check_axe(speaker.page)
    speaker.button("Let me think.").click()
    expect(speaker.page.locator(".message")).to_contain_text("Let me think.")
    speaker.post("/chat", text="typed")
    expect(reader.button("聊天 1")).to_be_visible()
    assert [line.split()[-1] for line in read_the_chat(reader)] == ["typed"]
    assert reader.page.evaluate("shown") == []
