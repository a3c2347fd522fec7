"""The lab's table is set by taps on a phone, and what is set turns up in the scenario's text."""

import tomllib

from playwright.sync_api import expect

from domain.games import GAMES
from domain.kernel.events import Answered
from domain.scenarios.export import keys_at
from domain.scenarios.writer import rewritten
from tests.domain.scenarios.exporting import seeded_match
from tests.web.browsing import PHONE, check_axe
from tests.web.lab.lab_page import LabPage


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def tap(control):
    LabPage(control.page).tap(control)


def seat(page, number):
    return page.get_by_role("group", name=f"Seat {number}", exact=True)


def pick(opener, *names, then="Done"):
    """Each is the name of a button, or a role and a name."""
    tap(opener)
    dialog = opener.page.get_by_role("dialog")
    for name in names:
        role, name = name if isinstance(name, tuple) else ("button", name)
        tap(dialog.get_by_role(role, name=name, exact=True))
    if then:
        tap(button(dialog, then))
    return dialog


def written(page):
    tap(button(page, "Text"))
    text = LabPage(page).text.input_value()
    tap(button(page, "Table"))
    return tomllib.loads(text)


def test_each_kind_of_key_is_set_by_tapping(visitor):
    page = visitor(size=PHONE)
    page.goto("/lab#part=table")
    first, second, third = (seat(page, number) for number in (1, 2, 3))
    tap(page.get_by_label("OL", exact=True))

    pick(button(first, "Choose a general No skills"), "Divine Zhuge Liang", then="Choose")
    tap(button(first, "HP: one less"))
    pick(button(first, "Stars pile"), "Wine")
    dialog = pick(button(first, "Equipment"), "Kylin Bow", then=None)
    expect(button(dialog, "Ice Sword")).to_be_disabled()
    expect(button(dialog, "Peach")).to_have_count(0)
    check_axe(page)
    tap(button(dialog, "Done"))

    second.get_by_label("Role").select_option("loyalist")
    tap(second.get_by_label("Face down"))
    tap(second.get_by_text("More", exact=True))
    tap(button(second, "Gale mark: one more"))
    pick(button(second, "Judgement"), "Lightning", ("radio", "Indulgence"), "Dodge as Indulgence")
    tap(third.get_by_text("More", exact=True))
    expect(third.get_by_label("Dead")).to_be_disabled()
    tap(third.get_by_label("Wu", exact=True))
    pick(button(third, "Skills"), ("checkbox", "Raid"))
    pick(button(third, "Forms"), "Cao Cao")

    deck = button(page, "Top of the deck")
    hearts = ("radio", "Hearts")
    dialog = pick(deck, "Slash", hearts, "Peach ♥3", "Move Peach ♥3 earlier", then=None)
    for taken in ("Peach ♥3", "Kylin Bow ♥5"):
        expect(button(dialog, taken)).to_be_disabled()
    tap(button(dialog, "Done"))

    scenario = written(page)
    assert (scenario["options"], scenario["deck"]) == ({"timing": "ol"}, ["peach heart 3", "slash"])
    assert scenario["seats"] == [
        {
            "general": "shenzhugeliang",
            "hp": 2,
            "piles": {"stars": ["wine"]},
            "equipment": ["kylin_bow"],
        },
        {
            "role": "loyalist",
            "face_down": True,
            "marks": {"kuangfeng": 1},
            "judging": ["lightning", "dodge"],
            "judging_as": ["lightning", "indulgence"],
        },
        {"kingdom": "wu", "skills": ["tuxi"], "forms": ["caocao"]},
    ]

    # His HP, his stars, his mark on another seat and the form who now plays all go.
    pick(first.get_by_role("button", name="Divine Zhuge Liang"), "Cao Cao", then="Choose")
    seats = written(page)["seats"]
    assert seats[0] == {"general": "caocao", "equipment": ["kylin_bow"]}
    assert "marks" not in seats[1] and "forms" not in seats[2]

    tap(page.get_by_label("Soul Sync"))
    tap(button(first, "AP: one more"))
    pick(button(first, "Traps"), "Mirror")
    scenario = written(page)
    assert scenario["game"] == "soul_sync"
    assert scenario["seats"] == [{"ap": 3, "traps": ["mirror"]}, {}, {}]


def test_a_table_from_a_replay_gives_cards_out_of_its_piles_until_it_begins_afresh(visitor):
    setup, events = seeded_match("landlord", 1)
    decisions = [index for index, event in enumerate(events) if type(event) is Answered]
    keys = keys_at(GAMES["landlord"], setup, events, decisions[20])
    page = visitor(size=PHONE)
    LabPage(page).open(rewritten("", keys), "table")
    expect(page.get_by_text("This table comes from a replay")).to_be_visible()

    def cards(scenario):
        held = [card for each in scenario["seats"] for card in each.get("hand", ())]
        return sorted(card.split()[0] for card in held + scenario["deck"] + scenario["discard"])

    pick(seat(page, 2).get_by_role("button", name="Hand"), "Dodge")
    pick(page.get_by_role("button", name="Top of the deck"), "Peach")
    edited = written(page)
    assert edited["seats"][1]["hand"][-1] == "dodge" and edited["deck"][0].startswith("peach ")
    assert (edited["start"], cards(edited)) == ("midway", cards(keys))

    tap(page.get_by_label("Identity"))
    expect(page.get_by_text("This table comes from a replay")).to_be_hidden()
    afresh = written(page)
    assert (afresh["game"], afresh["start"], "memory" in afresh) == ("identity", "turn", False)
