"""1v1: each of two players drafts five generals, and plays three of them one after another."""

from itertools import permutations, takewhile
from typing import Final

from domain.kernel.cards import Seat
from domain.kernel.prompts import Option, Prompt
from domain.kernel.texts import Text
from domain.sanguosha.declaring.general import ModeSkills
from domain.sanguosha.engine.book import Book, GeneralRule
from domain.sanguosha.engine.dealing import free_generals
from domain.sanguosha.engine.engine import Engine
from domain.sanguosha.engine.entering import seat_next_general
from domain.sanguosha.engine.mode import Mode
from domain.sanguosha.kit import Moment, Offer, Picked, Referee, at, ev
from domain.sanguosha.modes.common import OPEN_DEATHS, deal_openly, skills_for

DRAFT_ORDER: Final = (2, 1, 1, 2, 2, 1, 1, 2, 2, 1)
FACE_UP: Final = 6
LINE_UP: Final = 3
_ROLES: Final = ("first", "second")
_TEXTS: Final = {
    **OPEN_DEATHS,
    "name.first": Text("先手", "First"),
    "name.second": Text("后手", "Second"),
    "text.first": Text(
        "先行动，第一个回合少摸一张牌。击败对方的三名武将即获胜。",
        "Takes the first turn, and draws one card fewer in it. Wins by killing three generals.",
    ),
    "text.second": Text(
        "先选将。击败对方的三名武将即获胜。", "Drafts first. Wins by killing three generals."
    ),
    "name.draft": Text("选将", "Draft"),
    "mode.draft.face_down": Text("一名暗将", "A face-down general"),
    "name.line_up": Text("排阵", "Line up"),
    "say.draft": Text(
        "选走一名武将，这一手还可选 {amount} 名。暗将只有选走的人看得到。",
        "Draft a general: {amount} to take in this go. Only its taker sees a face-down one.",
    ),
    "say.line_up": Text(
        "按出场顺序选三名武将。他们登场之前，对手看不到。",
        "Line up three generals, in the order that they enter. Each is secret until then.",
    ),
    "notice.draft": Text("该你选将了。", "It is your turn to draft."),
    "notice.line_up": Text("请排好出场顺序。", "Line up your generals."),
    "log.general": Text(
        "{amount} 号位的{character}登场。", "{character} enters for seat {amount}."
    ),
}

_skills: Final = ModeSkills("one_on_one")
xiaoxi = _skills.skill(
    "xiaoxi",
    "骁袭",
    "Opening Charge",
    zh="你登场时，可以视为对对手使用一张【杀】，不计距离。",
    en="As you enter, you may use a Slash from nothing on your opponent, at any distance.",
    advice="harm",
)


@xiaoxi.may(
    at.ENTRY,
    "发动【骁袭】，视为对对手使用一张【杀】？",
    "Invoke Opening Charge, to Slash your opponent?",
    of="anyone",
    offers=lambda game, me, _: [Offer(targets=game.could_target(me, "slash", anywhere=True))],
)
async def charge_in(game: Referee, me: Seat, _: Moment, picked: Picked) -> None:
    await game.use(me, "slash", picked.targets)


def _skills_for(book: Book, general: GeneralRule, role: str | None) -> tuple[str, ...]:
    skills = skills_for(book, general, role)
    return tuple(xiaoxi.id if (general.id, x) == ("machao", "mashu") else x for x in skills)


def _can_play_alone(book: Book, general: GeneralRule) -> bool:
    skills = skills_for(book, general, None)
    return not skills or not all(book.abilities[x].needs_third for x in skills)


async def _set_up(game: Engine) -> None:
    taken = sum(len(player.drafted) for player in game.table.players)
    if game[1].role is None:
        deal_openly(game, _ROLES)
        laid = tuple(x.id for x in game.shuffled(free_generals(game))[: len(DRAFT_ORDER)])
        game.emit(ev.GeneralsLaid(laid[:FACE_UP], laid[FACE_UP:], len(laid) - FACE_UP))
    elif taken < len(DRAFT_ORDER):
        await _draft(game, DRAFT_ORDER[taken:])
    else:
        await _line_up(game)


async def _draft(game: Engine, order: tuple[Seat, ...]) -> None:
    seat, face_up, face_down = order[0], game.table.laid_out, game.table.laid_face_down
    # Nobody can tell the face-down ones apart, so they are one option.
    options = [Option("general", mode=general) for general in face_up]
    options += [Option("draft", mode="face_down")] * bool(face_down)
    to_take = len(list(takewhile(seat.__eq__, order)))
    asked = Prompt(seat, "draft", tuple(options), "say.draft", amount=to_take, fallback=0)
    general = (*face_up, *face_down)[(await game.ask_unless_forced(asked)).option]
    game.emit(ev.GeneralDrafted(seat, general, general in face_down))


async def _line_up(game: Engine) -> None:
    prompts = []
    for player in game.table.players:
        orders = permutations(filter(None, [each.general for each in player.drafted]), LINE_UP)
        options = tuple(Option("line_up", characters=order) for order in orders)
        prompts.append(Prompt(player.seat, "line_up", options, "say.line_up", fallback=0))
    answers = await game.ask_all(prompts)
    for each in prompts:
        generals = each.options[answers[each.seat].option].characters
        game.emit(ev.LinedUp(each.seat, generals, LINE_UP))
    for seat in answers:
        seat_next_general(game, seat)


ONE_ON_ONE: Final = Mode[Engine](
    id="one_on_one",
    title=Text("三国杀 · 1v1", "Sanguosha: 1v1"),
    seats=range(2, 3),
    default_seats=2,
    texts=_TEXTS,
    skills=_skills.declared,
    options=(),
    roles=_ROLES,
    cast=lambda named: _ROLES,
    set_up=_set_up,
    generals_needed=lambda seats, options: (len(DRAFT_ORDER), 0),
    admits=_can_play_alone,
    skills_for=_skills_for,
    reserves=LINE_UP - 1,
    opens_short=True,
)
