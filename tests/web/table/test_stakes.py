"""The bar states the damage that would land, and a lethal hit is left to the player."""

from playwright.sync_api import expect

from tests.support.staging import asked
from tests.web.table.staging import stage


def test_a_fire_slash_on_vine_armor_warns_of_2_damage_and_of_death(site, visitor):
    [player] = stage(site, [visitor()], "identity/fire_on_vine", asked("respond"))
    player.post("/orders/preset")
    prompt = player.shown_prompt()

    expect(player.bar).to_contain_text("or take 2 damage")
    expect(player.bar).to_contain_text("Life at stake!")
    assert prompt["vital"]

    before = player.get()["seq"]
    player.answer(prompt, -1)
    hit = next(event for event in player.all_events()[before:] if event["type"] == "damaged")
    assert hit["amount"] == 2
