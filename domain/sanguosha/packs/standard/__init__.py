"""标准版: 25 generals, and 108 cards with the EX ones."""

from domain.sanguosha.kit import Pack

_DECK = """
    slash ♠7 ♠8 ♠8 ♠9 ♠9 ♠10 ♠10 ♥10 ♥10 ♥11 ♣2 ♣3 ♣4 ♣5 ♣6
    slash ♣7 ♣8 ♣8 ♣9 ♣9 ♣10 ♣10 ♣11 ♣11 ♦6 ♦7 ♦8 ♦9 ♦10 ♦13
    dodge ♥2 ♥2 ♥13 ♦2 ♦2 ♦3 ♦4 ♦5 ♦6 ♦7 ♦8 ♦9 ♦10 ♦11 ♦11
    peach ♥3 ♥4 ♥6 ♥7 ♥8 ♥9 ♥12 ♦12
    dismantle ♠3 ♠4 ♠12 ♥12 ♣3 ♣4
    snatch ♠3 ♠4 ♠11 ♦3 ♦4
    duel ♠1 ♣1 ♦1
    borrowed_sword ♣12 ♣13
    ex_nihilo ♥7 ♥8 ♥9 ♥11
    nullification ♠11 ♣12 ♣13 ♦12
    barbarian_invasion ♠7 ♠13 ♣7
    arrow_barrage ♥1
    peach_garden ♥1
    harvest ♥3 ♥4
    indulgence ♠6 ♥6 ♣6
    lightning ♠1 ♥12
    crossbow ♣1 ♦1
    qinggang_sword ♠6
    double_swords ♠2
    ice_sword ♠2
    green_dragon_blade ♠5
    serpent_spear ♠12
    stone_axe ♦5
    halberd ♦12
    kylin_bow ♥5
    eight_trigrams ♠2 ♣2
    renwang_shield ♣2
    chitu ♥5
    dayuan ♠13
    zixing ♦13
    dilu ♣5
    jueying ♠5
    zhuahuang ♥13
"""

pack = Pack("standard", "标准版", "Standard", revision=1, deck=_DECK)
