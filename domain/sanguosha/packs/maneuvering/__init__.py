"""军争: 52 more cards."""

from domain.sanguosha.kit import Pack

_DECK = """
    fire_slash ♥4 ♥7 ♥10 ♦4 ♦5
    thunder_slash ♠4 ♠5 ♠6 ♠7 ♠8 ♣5 ♣6 ♣7 ♣8
    dodge ♥8 ♥9 ♥11 ♥12 ♦6 ♦7 ♦8 ♦10 ♦11
    peach ♥5 ♥6 ♦2 ♦3
    wine ♠3 ♠9 ♣3 ♣9 ♦9
    nullification ♠13 ♥1 ♥13
    iron_chain ♠11 ♠12 ♣10 ♣11 ♣12 ♣13
    fire_attack ♥2 ♥3 ♦12
    supply_shortage ♠10 ♣4
    guding_blade ♠1
    vermilion_fan ♦1
    vine_armor ♠2 ♣2
    silver_lion ♣1
    hualiu ♦13
"""

pack = Pack("maneuvering", "军争", "Maneuvering", revision=1, deck=_DECK)
