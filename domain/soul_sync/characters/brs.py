"""风见舒, who outlasts her attackers and becomes 苍炎之瞳."""

from domain.kernel.cards import Seat
from domain.kernel.prompts import FollowUp, Pick
from domain.kernel.texts import Text
from domain.soul_sync.events import TurnAltered
from domain.soul_sync.skills import Form, Happening, Moment, Powers
from domain.soul_sync.table import Table

base = Form("brs", Text("风见舒", "Kazami Shu"), hp=4, max_ap=6, ran=1)
synced = Form("brs_synced", Text("苍炎之瞳", "Azure Flame Eye"), hp=6, max_ap=8, ran=1)

base.skill(
    "ward",
    Text("魔障", "Ward"),
    Text(
        "你成为攻击目标时，可弃置一张魔法手牌，令此攻击对你无效。",
        "When an attack targets you, you may discard a magic card from your hand to negate it.",
    ),
    ask=Text(
        "{source}用【{about}】攻击你。弃一张魔法牌可令其无效；否则你将受到{amount}点伤害。",
        "{source} attacks you with {about}. Discard a magic card to negate it, "
        "or pass and face {amount} damage.",
    ),
)


def attack_threatens(table: Table, me: Seat, hit: Happening) -> bool:
    return not hit.reflected


@base.may(Moment.TARGETED, when=attack_threatens, discards=1, of_kind="magic")
async def ward(game: Powers, me: Seat, hit: Happening) -> None:
    hit.negated = True


base.skill(
    "rest",
    Text("静养", "Rest"),
    Text(
        "你的回合开始时，可放弃本回合的战斗阶段，回复1点HP。",
        "At your turn start, you may give up this turn's battle phase to recover 1 HP.",
    ),
    ask=Text(
        "放弃本回合的战斗阶段，回复1点HP？跳过则可照常攻击。",
        "Give up this turn's battle phase to recover 1 HP? Pass to keep your attack.",
    ),
)


def wounded(table: Table, me: Seat, _: Happening) -> bool:
    return table.player(me).hp < table.player(me).max_hp


@base.may(Moment.OWN_TURN_START, when=wounded, once_a_turn=True)
async def rest(game: Powers, me: Seat, _: Happening) -> None:
    game.emit(TurnAltered(me, battle_given_up=True))
    await game.heal((me,), 1, source=me)


@base.syncs(Text("发动五次魔障。", "Use Ward five times."), on=Moment.SKILL_USED, times=5)
def warded(table: Table, me: Seat, use: Happening) -> bool:
    return use.about == "ward"


synced.skill(
    "blue_tempo",
    Text("苍炎律动", "Blue Tempo"),
    Text(
        "每回合选一项：摸牌阶段放弃战斗阶段，多摸两张牌；或攻击之后弃置两张手牌，追加一次攻击。",
        "Each turn you may do one of these: in the draw phase, draw 2 extra cards and skip "
        "your battle phase; or after attacking, discard 2 cards for a further attack.",
    ),
    ask=Text(
        "放弃本回合的战斗阶段，多摸两张牌？跳过则可照常攻击。",
        "Give up this turn's battle phase to draw 2 more cards? Pass to keep your attack.",
    ),
)


@synced.may(Moment.DRAWING, skill="blue_tempo", once_a_turn=True)
async def draw_instead(game: Powers, me: Seat, draw: Happening) -> None:
    game.emit(TurnAltered(me, battle_given_up=True))
    draw.amount += 2


def has_attacked(table: Table, me: Seat, _: Happening) -> bool:
    return table.turn.attacks > 0


@synced.may(Moment.BATTLE, skill="blue_tempo", when=has_attacked, once_a_turn=True, discards=2)
async def attack_again(game: Powers, me: Seat, _: Happening) -> None:
    game.emit(TurnAltered(me, extra_attacks=1))


synced.skill(
    "nameless_grace",
    Text("借名之愈", "Nameless Grace"),
    Text(
        "主要阶段，可支付4点AP，令至多两名角色各回复1点HP，并指定一名其他角色为此治疗的来源。",
        "In a main phase, you may spend 4 AP to heal one or two characters by 1 HP each. "
        "You name another character, and it counts as their doing.",
    ),
    ask=Text("这次治疗算作谁做的？", "Whose doing shall this heal count as?"),
)
synced.texts["pick.nameless_grace.targets"] = Text("选择要治疗的角色", "Pick whom to heal")


def up_to_two_wounded(table: Table, me: Seat) -> Pick:
    seats = tuple(p.seat for p in table.players if p.alive and p.hp < p.max_hp)
    return Pick(seats, 1, min(2, len(seats)))


def whose_doing(table: Table, me: Seat) -> FollowUp:
    others = tuple(sorted(player.seat for player in table.others(me)))
    return FollowUp("ask.nameless_grace", targets=Pick(others, 1, 1))


@synced.may(
    Moment.MAIN_1,
    Moment.MAIN_2,
    once_a_turn=True,
    ap=(4,),
    targets=up_to_two_wounded,
    then=whose_doing,
)
async def nameless_grace(game: Powers, me: Seat, use: Happening) -> None:
    named = await game.name_a_player(me, "nameless_grace", whose_doing(game.table, me))
    await game.heal(use.targets, 1, source=named)
