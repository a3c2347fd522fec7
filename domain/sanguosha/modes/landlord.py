"""斗地主: three players bid for the right to play alone against the other two."""

from collections.abc import Sequence
from typing import Final

from domain.kernel.prompts import PASS, Option, Prompt
from domain.kernel.texts import Text
from domain.sanguosha.declaring.general import ModeSkills
from domain.sanguosha.engine.dealing import deal_offers, pick_sealed
from domain.sanguosha.engine.engine import Engine, Work
from domain.sanguosha.engine.mode import Mode
from domain.sanguosha.kit import (
    Board,
    Death,
    Moment,
    Offer,
    Picked,
    Referee,
    Seat,
    at,
    condition,
    ev,
)
from domain.sanguosha.modes.common import OPEN_DEATHS, deal_openly, skills_for
from domain.sanguosha.state.table import Options

OFFER: Final = 3
LANDLORD_EXTRA_OFFERS: Final = 2
TOP_STAKE: Final = 3
_SEATS: Final = (1, 2, 3)
_TEXTS: Final = {
    **OPEN_DEATHS,
    "name.landlord": Text("地主", "Landlord"),
    "name.peasant": Text("农民", "Peasant"),
    "text.landlord": Text(
        "体力上限 +1，先行动，拥有【飞扬】和【跋扈】。两名农民都阵亡即获胜，输赢都是底分的两倍。",
        "Has 1 more max HP, the first turn, Soaring and Overbearing. Wins once both peasants are "
        "dead, and plays for twice the stake.",
    ),
    "text.peasant": Text(
        "地主阵亡即两人一同获胜。一人阵亡时，另一人摸两张牌或回复 1 点体力。",
        "Both win when the landlord dies. If one dies first, the other draws two or recovers 1.",
    ),
    "name.bid": Text("叫分", "Bid"),
    **{f"mode.bid.{n}": Text(f"{n} 分", f"Stake {n}") for n in range(1, TOP_STAKE + 1)},
    "say.bid": Text(
        "叫分？叫得最高的人当地主，以一敌二，输赢都是底分的两倍。",
        "Bid? The highest bidder is the landlord: one against two, for twice the stake.",
    ),
    "notice.bid": Text("该你叫分了。", "It is your turn to bid."),
    "log.stake": Text(
        "{on}成为地主，底分 {amount}。", "{on} is the landlord, at a stake of {amount}."
    ),
    "option.bidding": Text("叫分", "Bidding"),
    "option.bidding.help": Text(
        "关闭后 1 号位就是地主，底分 1。", "Without it seat 1 is the landlord, at a stake of 1."
    ),
    "option.offer.help": Text(
        "0 表示按规则：每人 3 名。地主多 2 名。",
        "0 follows the rules: 3 each. The landlord gets 2 more.",
    ),
}

_skills: Final = ModeSkills("landlord")
feiyang = _skills.skill(
    "feiyang",
    "飞扬",
    "Soaring",
    "role",
    zh="每回合一次，你的判定阶段开始时，可以弃置两张手牌，再弃置你判定区里的一张牌。",
    en="Once a turn, as your judge phase starts, you may discard two hand cards to discard one "
    "card from your judgement area.",
)
bahu = _skills.skill(
    "bahu",
    "跋扈",
    "Overbearing",
    "role",
    "compulsory",
    zh="你的准备阶段开始时，摸一张牌。你在出牌阶段可以多使用一张【杀】。",
    en="Draw a card as your prepare phase starts. You may use one more Slash in your play phase.",
)
legacy = _skills.skill(
    "legacy",
    "遗志",
    "Legacy",
    "role",
    zh="另一名农民阵亡后，你摸两张牌，或在已受伤时改为回复 1 点体力。",
    en="When the other peasant has died, draw two cards or, if you are wounded, recover 1 instead.",
)
_DRAW = legacy.mode("draw", "摸两张牌", "Draw two cards")
_RECOVER = legacy.mode("recover", "回复 1 点体力", "Recover 1 HP")
_WHICH = legacy.says("which", "同伴阵亡：选择一项。", "The other peasant is dead: choose one.")
bahu.slash_limit(1)


@condition("其判定区没有牌", "their judgement area is empty")
def faces_a_trick(game: Referee, me: Seat, _: Moment) -> bool:
    return bool(game[me].judging)


@feiyang.may(
    at.START["judge"],
    "发动【飞扬】，弃置两张手牌来弃置判定区里的一张牌？",
    "Invoke Soaring, discarding two hand cards to be rid of a card in your judgement area?",
    when=[faces_a_trick],
    once="turn",
    offers=lambda game, me, _: [Offer(game[me].hand, count=(2, 2))],
)
async def shake_off(game: Referee, me: Seat, _: Moment, picked: Picked) -> None:
    await game.discard(me, picked.cards)
    await game.discard_one(me, me, game[me].judging)


@bahu.must(at.START["prepare"])
async def levy(game: Referee, me: Seat, _: Moment) -> None:
    await game.draw(me)


async def _inherit(game: Referee, me: Seat) -> None:
    mode = await game.choose_mode(me, _WHICH, _DRAW, game[me].wounded and _RECOVER, follows=False)
    game.announce(me, legacy.id)
    await (game.recover(me) if mode == _RECOVER else game.draw(me, 2))


async def _after_death(game: Engine, _: Death) -> None:
    for seat in game.living():
        if game[seat].role == "peasant":
            await game.perform(Work(legacy.id, seat), _inherit, seat)


def _generals_needed(seats: int, options: Options) -> tuple[int, int]:
    size = options.offer or OFFER
    return seats * size + LANDLORD_EXTRA_OFFERS, size


async def _set_up(game: Engine) -> None:
    if game[1].role is not None:
        await pick_sealed(game, _SEATS)
        return
    if not game[1].offered:
        deal_offers(game, _SEATS, game.table.options.offer or OFFER)
    landlord, stake = await _bidding(game) if game.table.options.bidding else (1, 1)
    game.emit(ev.StakeSet(landlord, stake))
    deal_openly(game, _roles(landlord))
    deal_offers(game, [landlord], LANDLORD_EXTRA_OFFERS)


async def _bidding(game: Engine) -> tuple[Seat, int]:
    landlord, highest = 1, 0
    for seat in _SEATS:
        if stakes := range(highest + 1, TOP_STAKE + 1):
            options = (*[Option("bid", mode=str(stake)) for stake in stakes], PASS)
            answer = await game.ask(Prompt(seat, "bid", options, "say.bid", amount=highest))
            game.emit(ev.Bid(seat, stake := (*stakes, 0)[answer.option]))
            if stake:
                landlord, highest = seat, stake
    return landlord, max(1, highest)


def _cast(given: Sequence[str | None]) -> list[str]:
    return _roles(next((given.index(x) for x in ("landlord", None) if x in given), 0) + 1)


def _roles(landlord: Seat) -> list[str]:
    return ["landlord" if seat == landlord else "peasant" for seat in _SEATS]


def _from_the_landlord(board: Board) -> Sequence[Seat]:
    first = [player.role for player in board.table.players].index("landlord")
    return _SEATS[first:] + _SEATS[:first]


LANDLORD: Final = Mode[Engine](
    id="landlord",
    title=Text("三国杀 · 斗地主", "Sanguosha: Landlord"),
    seats=range(3, 4),
    default_seats=3,
    texts=_TEXTS,
    skills=_skills.declared,
    options=("offer", "free_pick", "bidding"),
    roles=("landlord", "peasant"),
    cast=_cast,
    extra_hp=lambda role, seats: role == "landlord",
    role_skills=lambda role: (feiyang.id, bahu.id) if role == "landlord" else (),
    stakes=lambda role: 2 if role == "landlord" else 1,
    set_up=_set_up,
    generals_needed=_generals_needed,
    skills_for=skills_for,
    turn_order=_from_the_landlord,
    after_death=_after_death,
)
