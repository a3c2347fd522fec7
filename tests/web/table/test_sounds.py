"""The table's sounds: what they are like, and when they are heard."""

import itertools
import math

import pytest
from playwright.sync_api import expect

from domain.kernel.prompts import first_pick, timeout_answer
from tests.support.waiting import wait_for
from tests.web.browsing import NARROW_PHONE
from tests.web.table.staging import ONE_OF_EACH_FAMILY, happen, stage

MODULES = """document.querySelector("script[src$='theme.js']").src"""
RENDERED = """async () => {
  const { SOUNDS, synthesise } = await import(new URL("table/synth.js", MODULES));
  const rate = 22050;
  const render = async (name, band) => {
    const context = new OfflineAudioContext(1, 2 * rate, rate);
    const destination = band ? new BiquadFilterNode(context, band) : context.destination;
    if (band) destination.connect(context.destination);
    synthesise({ destination, currentTime: 0 }, name);
    return (await context.startRendering()).getChannelData(0);
  };
  const peak = (samples) => samples.reduce((most, each) => Math.max(most, Math.abs(each)), 0);
  const found = {};
  for (const name of Object.keys(SOUNDS)) {
    const samples = await render(name);
    const print = [];
    for (const frequency of [150, 300, 600, 1200, 2400, 4800]) {
      const band = await render(name, { type: "bandpass", frequency, Q: 3 });
      for (let at = 0; at < rate / 2; at += rate / 25) {
        print.push(Math.hypot(...band.subarray(at, at + rate / 25)));
      }
    }
    found[name] = {
      peak: peak(samples),
      on_a_phone: peak(await render(name, { type: "highpass", frequency: 400 })),
      seconds: samples.findLastIndex((each) => Math.abs(each) > 0.002) / rate,
      print,
    };
  }
  return found;
}""".replace("MODULES", MODULES)
LISTEN = """async () => {
  const { SOUNDS } = await import(new URL("table/synth.js", MODULES));
  window.heard = [];
  for (const [name, strikes] of Object.entries(SOUNDS)) strikes.push(() => heard.push(name));
}""".replace("MODULES", MODULES)
SOUNDS_OF = """async ([game, events]) => {
  const { page } = await import(new URL(`games/${game}/index.js`, MODULES));
  return events.filter(page.pace).map(page.soundOf).filter(Boolean);
}""".replace("MODULES", MODULES)
HIDE = "Object.defineProperty(document, 'hidden', { value: true })"
EVENT_SOUNDS = {"attack", "dodge", "damage", "heal", "judgement", "death"}


def likeness(one, other):
    return (
        sum(a * b for a, b in zip(one, other, strict=True)) / math.hypot(*one) / math.hypot(*other)
    )


def test_each_sound_is_audible_short_unclipped_and_like_no_other(visitor):
    page = visitor()
    page.goto("/learn")
    sounds = page.evaluate(RENDERED)
    assert set(sounds) == {"chime", *EVENT_SOUNDS}
    for name, sound in sounds.items():
        assert sound["on_a_phone"] > 0.08 and sound["peak"] < 0.7, name
        assert 0.1 < sound["seconds"] < 1.5, name
    for one, other in itertools.combinations(sounds, 2):
        assert likeness(sounds[one]["print"], sounds[other]["print"]) < 0.85, (one, other)


@pytest.mark.parametrize("game", ONE_OF_EACH_FAMILY)
def test_a_real_match_makes_every_sound(site, visitor, game):
    [player] = stage(site, [visitor()], f"{game}/every_sound")
    assert set(player.page.evaluate(SOUNDS_OF, [game, player.all_events()])) == EVENT_SOUNDS


def strike_back(draft):
    """Seat 2 uses a Slash, and nothing else is done until seat 1 is to play again."""
    while (prompt := draft.state.flow.prompts[0]).seat == 2 or prompt.kind != "play":
        slashes = prompt.options[0].do == "slash"
        answer = first_pick(prompt, 0) if slashes else timeout_answer(prompt)
        draft.answer(prompt.seat, answer, "player")


def test_sounds_follow_playback_and_stay_muted(site, visitor):
    page = visitor(size=NARROW_PHONE)
    [player] = stage(site, [page], "identity/trading_blows", company=["Rival"])
    player.freeze_time()
    page.evaluate(LISTEN)
    page.get_by_role("button", name="Menu").tap()
    page.keyboard.press("Escape")

    def play_a_round():
        """Returns what should sound. No timer runs meanwhile."""
        page.evaluate("heard = []")
        view = player.get()
        prompt = view["prompt"]
        player.post("/answers", prompt=prompt["id"], option=len(prompt["options"]) - 1)
        happen(site, player.match_id, strike_back)
        events = player.get(f"/events?after={view['seq']}")["events"]
        due = page.evaluate(SOUNDS_OF, ["identity", events])
        assert due == ["attack", "damage"]
        return due

    def heard_by_the_next_prompt():
        shown = page.locator(f'[data-prompt="{player.get()["prompt"]["id"]}"]')
        player.run_time_until(shown.count)
        page.clock.run_for(200)
        return page.evaluate("heard")

    def of_events(heard):
        return [name for name in heard if name != "chime"]

    due = play_a_round()
    assert page.evaluate("heard") == []
    heard = heard_by_the_next_prompt()
    assert (of_events(heard), heard[-1]) == (due, "chime")

    player.button("Mute").tap()
    player.set_speed("fast")
    play_a_round()
    assert heard_by_the_next_prompt() == []
    player.button("Unmute").tap()
    wait_for(lambda: page.evaluate("heard") == ["chime"], "a sample")

    due = play_a_round()
    player.run_time_until(player.button("Skip ahead").is_visible)
    before = of_events(page.evaluate("heard"))
    player.button("Skip ahead").tap()
    assert of_events(heard_by_the_next_prompt()) == before != due

    player.set_speed("instant")
    play_a_round()
    assert set(heard_by_the_next_prompt()) == {"chime"}

    player.set_speed("normal")
    page.evaluate(HIDE)
    play_a_round()
    assert set(heard_by_the_next_prompt()) == {"chime"}

    player.button("Mute").tap()
    page.clock.resume()
    page.reload()
    expect(player.button("Unmute")).to_be_visible()

    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    player.button("Unmute").tap()
    expect(player.button("Mute")).to_be_visible()
