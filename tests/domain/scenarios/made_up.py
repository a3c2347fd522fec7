"""Generals for the parts of a scenario that no built-in one calls for."""

from domain.sanguosha.kit import General, Pack

sot = General("sot", "酒徒", "Sot", "qun", hp=4)

sober = sot.skill("sober", "戒酒", "Sober", "compulsory", zh="酒视为杀。", en="Wine is Slash.")
sober.counts_as(
    lambda game, me, card, zone: card.counting_as(name="slash") if card.name == "wine" else card
)

muddle = sot.skill("muddle", "糊涂", "Muddle", zh="技能失效。", en="Skills go off.")
dazed = muddle.effect("dazed", "发昏", "Dazed")
dazed.switches_off(lambda game, me, skill: True)

cellar = sot.skill("cellar", "酒窖", "Cellar", zh="“坛”当闪。", en="Jars are Dodges.")
JARS = cellar.names("jars", "坛", "Jars", pile="hidden")
cellar.converts("dodge", lambda game, me: game.pile(me, JARS))

pack = Pack("made_up", "虚构", "Made up", revision=1)
