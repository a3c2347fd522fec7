"""The client's pure parts, run in Chromium over whole simulated matches."""

import hashlib
import json
from itertools import pairwise

import msgspec
import pytest

from domain.bots.random_bot import RandomBot
from domain.bots.selfplay import play_out
from domain.games import GAMES
from domain.kernel.cards import OMNISCIENT, SPECTATOR, Card
from domain.kernel.events import Asked
from domain.kernel.play import fold
from domain.kernel.secrets import see
from domain.kernel.texts import LANGUAGES, Phrase, render
from tests.support.sanguosha import BOOK, IDENTITY
from tests.support.staging import asked
from tests.web.table.staging import set_up
from tests.web.table.test_prompts import PROMPTS, SET_UP_PROMPTS

FIRST_PACKS = ["standard", "maneuvering", "timing"]
ALL_PACKS = list(IDENTITY.library.built_in)
VIEW_EVERY = 25
SET_UP_EVENTS = 60
MODES = ("one_on_one", "landlord", "doubles")

FIRST_DIFFERENCE = """async ([root, json]) => {
  let [game, view, steps, anyOrder] = JSON.parse(json);
  const { page } = await import(`${root}/games/${game}/index.js`);
  // Only the server knows these. Playback takes them from its next view.
  const theirs = [
    "id", "distance", "in_range", "discard_top", "spent", "fired", "lent", "off", "counts_as"];
  const spelled = (view) => JSON.stringify(view, function (key, value) {
    if (theirs.includes(key)) return undefined;
    // And what is left of a form when it is a god's, or its skill stops working.
    if (this.general === "zuoci" && ["kingdom", "gender", "form"].includes(key)) return undefined;
    // No event says which of two equal cards has left a hand.
    if (anyOrder && key === "hand") return value?.map(spelled).sort();
    if (!value || typeof value !== "object" || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).filter(([, each]) => each !== null).sort());
  });
  const frozen = (value) => {
    if (value && typeof value === "object" && !Object.isFrozen(value)) {
      Object.values(Object.freeze(value)).forEach(frozen);
    }
    return value;
  };
  for (const [events, expected] of steps) {
    for (const event of events) view = page.apply(frozen(view), event);
    if (spelled(view) !== spelled(expected)) return [spelled(view), spelled(expected)];
  }
  return null;
}"""

UNREACHABLE = """async ([root, json]) => {
  const { Draft, NOTHING, actionsOf } = await import(`${root}/table/picking.js`);
  const [prompts, catalog] = JSON.parse(json);
  const some = (pick, size) => (pick ? pick.among.slice(pick.among.length - pick[size]) : []);
  const meaning = ({ do: deed, skill, mode, character }) => [deed, skill, mode, character];
  const unreachable = [];
  for (const prompt of prompts) {
    const actions = actionsOf(prompt, catalog);
    const options = actions.flatMap((action) => action.options.map((index) => [action, index]));
    for (const [action, index] of options) for (const size of ["min", "max"]) {
      const option = prompt.options[index];
      const [cards, targets] = [some(option.cards, size), some(option.targets, size)];
      let draft = new Draft(prompt, actions, NOTHING);
      const tap = (selection) => (draft = new Draft(prompt, actions, selection ?? NOTHING));
      if (action.menu) tap(draft.afterMenu(action.menu));
      if (!action.byCard && draft.action !== action) tap(draft.afterAction(action));
      if (action.aimsFirst) for (const seat of targets) tap(draft.afterSeat(seat));
      for (const card of cards) {
        tap(draft.afterCard(card));
        // The bar has a button for a card's use only if the card has another.
        const uses = draft.fitting.filter(({ byCard }) => byCard);
        const offered = draft.action !== action && uses.length > 1 && uses.includes(action);
        if (offered) tap(draft.afterAction(action));
      }
      for (const seat of targets) if (!draft.targets.includes(seat)) tap(draft.afterSeat(seat));
      const { choice } = draft;
      const made = choice && [meaning(prompt.options[choice.option]), choice.cards, choice.targets];
      if (JSON.stringify(made) !== JSON.stringify([meaning(option), cards, targets])) {
        unreachable.push({ option, cards, targets, choice });
      }
    }
  }
  return unreachable;
}"""


FILLED = """async ([root, json]) => {
  const { phraseText } = await import(`${root}/lib/phrases.js`);
  const { Sentence } = await import(`${root}/table/sentence.js`);
  const { html, render } = await import(`${root}/lib/view.js`);
  const [phrases, catalog] = JSON.parse(json);
  const [seatName, drawn] = [(seat) => `#${seat}`, document.createElement("p")];
  return phrases.map((phrase) => {
    render(html`<${Sentence} ...${{ phrase, catalog, seatName }} />`, drawn);
    return [phraseText(phrase, catalog.texts, seatName), drawn.textContent];
  });
}"""

OPTIONAL_SKILLS = """async ([root, json]) => {
  const [game, tables, catalog] = JSON.parse(json);
  const { page } = await import(`${root}/games/${game}/index.js`);
  return tables.map(([seat, seats]) => page.optionalSkills(seats[seat - 1], catalog, seats));
}"""


@pytest.fixture(scope="module")
def matches():
    def played(number):
        packs = FIRST_PACKS if number < 15 else ALL_PACKS
        setup = IDENTITY.settle(8, {"packs": packs, "redraw": number % 2 == 0}, None)
        seed = hashlib.sha256(b"logic %d" % number).digest()
        return setup, play_out(IDENTITY, setup, seed, [RandomBot()] * 8, strict=True)[1]

    return [played(number) for number in range(21)]


@pytest.fixture(scope="module")
def mode_matches():
    def played(game, number):
        options = {"packs": ALL_PACKS}
        if number == 2 and game.id != "one_on_one":
            options["free_pick"] = True
        setup = game.settle(game.default_seats, options, None)
        seed = hashlib.sha256(b"logic %d" % number).digest()
        return setup, play_out(game, setup, seed, [RandomBot()] * setup.seats, strict=True)[1]

    return [played(GAMES[id], number) for id in MODES for number in range(4)]


@pytest.fixture
def run(site, visitor, request):
    """Calls a script on a match page, with the address of the modules and some JSON."""
    [player] = set_up(site, [visitor(language=getattr(request, "param", "en"))], asked("general"))
    root = player.page.locator("script[type=module]").get_attribute("src").split("/table/")[0]
    return lambda script, *data: player.page.evaluate(
        script, [root, msgspec.json.encode(data).decode()]
    )


def check_playback(run, setup, events, viewer):
    """Offers, bids and line-ups soon leave the view, so at first it is compared at every event."""
    game = GAMES[setup.game]
    state = fold(game, setup, ())
    start, steps = game.view(state[0], viewer), []
    closely = SET_UP_EVENTS if game.id in MODES else 0
    for begin, end in pairwise([*range(closely), *range(closely, len(events), VIEW_EVERY), None]):
        state = fold(game, setup, events[begin:end], state)
        visible = [seen for event in events[begin:end] if (seen := see(game, event, viewer))]
        steps.append((visible, game.view(state[0], viewer)))
    any_order = len(setup.packs) > len(FIRST_PACKS)
    if difference := run(FIRST_DIFFERENCE, game.id, start, steps, any_order):
        assert json.loads(difference[0]) == json.loads(difference[1])
    assert difference is None


def test_applying_the_visible_events_reaches_the_servers_view(run, matches, mode_matches):
    for number, (setup, events) in enumerate(matches):
        check_playback(run, setup, events, (1, SPECTATOR, 3, OMNISCIENT, 6)[number % 5])
    for number, (setup, events) in enumerate(mode_matches):
        check_playback(run, setup, events, (1, SPECTATOR, 2, OMNISCIENT)[number % 4])


@pytest.mark.parametrize(
    ("run", "language"), [(each, each) for each in LANGUAGES], indirect=["run"]
)
def test_the_page_fills_every_template_as_the_server_does(run, language):
    for game in GAMES.values():
        catalog = game.catalog(None)
        name, character = catalog.cards[0].id, catalog.characters[0].id
        phrases = [
            Phrase(key, 1, 2, (3,) * n, name, name, character, (Card(name),) * n, n, 2 - n)
            for key, text in catalog.texts.items()
            if key.startswith(("log.", "say.", "ask.")) and "{" in text[language]
            for n in range(3)
        ]
        filled = [render(each, catalog.texts, language, "#{}".format) for each in phrases]
        assert filled and not any("{" in each for each in filled)
        assert run(FILLED, phrases, catalog) == [[each, each] for each in filled]


def test_the_page_knows_which_skills_are_optional(run):
    seats = [
        {"seat": seat, "alive": True, "skills": skills, "equipment": []}
        for seat, skills in enumerate([list(BOOK.abilities), []], 1)
    ]
    catalogs = [GAMES[id].catalog(None) for id in ("identity", *MODES)]
    every_skill = {"skills": list({x.id: x for each in catalogs for x in each.skills}.values())}
    own, others = run(OPTIONAL_SKILLS, "identity", [(1, seats), (2, seats)], every_skill)
    assert sorted(others) == ["baonue", "challenge", "songwei"]
    assert {*own, "baonue", "songwei"} == {"zhiba"} | {
        id for id, each in BOOK.abilities.items() if any(t.manner == "may" for t in each.triggers)
    }
    assert not {*own} & {*others}
    table = 1, [{"general": "bgs", "synced": False}]
    catalog = GAMES["soul_sync"].catalog(None)
    assert run(OPTIONAL_SKILLS, "soul_sync", [table], catalog) == [["feint", "sync"]]


def prompts_of(matches):
    return [event.prompt for _, events in matches for event in events if type(event) is Asked]


def test_taps_can_make_the_least_and_the_most_of_every_option(run, matches, mode_matches):
    for id in MODES:
        own = [match for match in mode_matches if match[0].game == id]
        assert run(UNREACHABLE, prompts_of(own), GAMES[id].catalog(None)) == []
    assert run(UNREACHABLE, prompts_of(matches), IDENTITY.catalog(None)) == []
    game = GAMES["soul_sync"]
    setup = game.settle(4, {}, None)
    played = [play_out(game, setup, bytes([n] * 32), [RandomBot()] * 4) for n in range(5)]
    assert run(UNREACHABLE, prompts_of(played), game.catalog(None)) == []


def test_each_kind_of_prompt_has_a_browser_test(matches, mode_matches):
    tested_apart = {"play", "arrange", "order", "bid", "draft", "line_up"}
    tested = {*SET_UP_PROMPTS, *dict(PROMPTS), *tested_apart}
    assert {prompt.kind for prompt in prompts_of(matches + mode_matches)} <= tested
