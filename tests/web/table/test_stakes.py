"""The bar states the damage that would land, and a lethal hit is left to the player."""

from playwright.sync_api import expect

from tests.web.table.staging import stage


def fire_on_my_vine_at_2_hp(prompt, table):
    me = table.players[prompt.seat - 1]
    return (
        (prompt.wants, prompt.about, me.hp) == ("dodge", "fire_slash", 2)
        and any(card.name == "vine_armor" for card in me.equipment)
        and len(prompt.options) > 1
    )


def test_a_fire_slash_on_vine_armor_warns_of_2_damage_and_of_death(site, visitor):
    [player] = stage(site, [visitor()], fire_on_my_vine_at_2_hp)
    player.post("/orders/preset")
    prompt = player.shown_prompt()

    expect(player.bar).to_contain_text("or take 2 damage")
    expect(player.bar).to_contain_text("Life at stake!")
    assert prompt["vital"]

    before = player.get()["seq"]
    player.answer(prompt, -1)
    hit = next(event for event in player.all_events()[before:] if event["type"] == "damaged")
    assert hit["amount"] == 2
