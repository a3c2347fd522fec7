"""The idle points of a turn: what the player may do there, and doing it."""

from typing import Final, Literal

from domain.kernel.cards import Card, Seat
from domain.kernel.prompts import PASS, Answer, FollowUp, Option, Pick, Prompt
from domain.soul_sync import events as ev
from domain.soul_sync.characters import form_of
from domain.soul_sync.designs import Design
from domain.soul_sync.limits import ATTACK_AP, MAGIC_PER_TURN, TRAP_LIMIT
from domain.soul_sync.rules.attack import (
    FURTHER_ATTACK,
    WIDENING_PRICE,
    attack,
    attacks_left,
    credit_reach,
)
from domain.soul_sync.rules.basics import by_name
from domain.soul_sync.rules.distance import attackable, effect_distances
from domain.soul_sync.rules.effects import resolve
from domain.soul_sync.rules.phases import begin_phase, note_no_battle
from domain.soul_sync.rules.triggers import SYNC, might_use, options_for, sync, use_skill
from domain.soul_sync.rules.verbs import Verbs
from domain.soul_sync.skills import Happening, Moment, Use
from domain.soul_sync.table import Phase, Player, Table

END_TURN: Final = Option("end_turn")
_NEXT: Final[dict[Phase, Phase]] = {"main1": "battle", "battle": "main2", "main2": "end"}
_MOMENTS: Final = {"main1": Moment.MAIN_1, "battle": Moment.BATTLE, "main2": Moment.MAIN_2}


async def idle_point(game: Verbs, phase: Phase) -> None:
    """One question to the turn's player, and all that follows from the answer."""
    table = game.table
    player = table.player(table.current)
    me = player.seat
    skills = _usable(table, player, _MOMENTS[phase])
    widening = _usable(table, player, Moment.CHOOSING_TARGETS)
    if phase != "battle":
        options = _card_options(game, player) + ([SYNC] if player.may_sync else [])
    elif _battle_is_over(game, player, has_skill=bool(skills)):
        begin_phase(game, "main2")
        return
    else:
        options = _attack_options(game, player, widening)
    for use in skills.values():
        options += options_for(game, player, use)
    options += [PASS] if phase == "main2" else [END_TURN, PASS]
    # A timeout ends the turn: an absent player holds up the table once, not in each phase.
    fallback = -1 if phase == "main2" else len(options) - 2
    say = "ask.play.further" if phase == "battle" and table.turn.attacks else f"ask.play.{phase}"
    answer = await game.ask(Prompt(me, "play", tuple(options), say, fallback=fallback))

    option = options[answer.option]
    if option is PASS or option is END_TURN:
        begin_phase(game, _NEXT[phase] if option is PASS else "end")
    elif option is SYNC:
        sync(game, me)
    elif option.do in skills:
        what = Happening(me, targets=answer.targets)
        await use_skill(game, me, skills[option.do], what, option, answer)
    elif phase == "battle":
        cards = game.picked(player.hand, answer.cards)
        await attack(game, me, cards, answer.targets, widening.get(option.skill or ""))
    else:
        await _play_card(game, player, answer)


def _usable(table: Table, player: Player, moment: Moment) -> dict[str, Use]:
    uses = form_of(player).uses.get(moment, ())
    return {use.skill: use for use in uses if might_use(table, player, use, Happening(player.seat))}


def _battle_is_over(game: Verbs, player: Player, has_skill: bool) -> bool:
    """Judged by public facts alone, so that a skipped prompt says nothing of the hand."""
    table = game.table
    why: Literal["given_up", "no_ap", "no_reach", "no_cards"]
    if table.turn.battle_given_up:
        why = "given_up"
    elif player.ap < ATTACK_AP:
        why = "no_ap"
    elif not attackable(table, player.seat):
        why = "no_reach"
    elif not player.hand and not table.turn.attacks:
        why = "no_cards"
    else:
        return attacks_left(table, player) <= 0 and not has_skill
    if not table.turn.attacks:
        game.emit(ev.BattleSkipped(player.seat, why))
        if game.trace is not None:
            note_no_battle(game, why)
    return True


def _attack_options(game: Verbs, player: Player, widening: dict[str, Use]) -> list[Option]:
    table = game.table
    if attacks_left(table, player) <= 0:
        return []
    ways: dict[str, Pick | None] = {FURTHER_ATTACK: None}
    if not table.turn.attacks:
        cards = [card for card in player.hand if table.designs[card.name].kind == "attack"]
        ways = {name: game.pick_of(twins, 1) for name, twins in by_name(cards).items()}
    reach = attackable(table, player.seat)
    options = [Option(do, None, pick, Pick(reach, 1, 1)) for do, pick in ways.items()]
    spare_cards = len(player.hand) - (0 if table.turn.attacks else 1)
    for use in widening.values():
        if len(reach) >= 2 and spare_cards >= use.discards:
            then = _price_of(game, player, use)
            options += [
                Option(do, use.skill, pick, Pick(reach, 2, 2), then=then)
                for do, pick in ways.items()
            ]
    return options


def _price_of(game: Verbs, player: Player, widening: Use) -> tuple[FollowUp, ...]:
    if not (widening.discards and game.forewarns):
        return ()
    return (FollowUp(WIDENING_PRICE, cards=game.pick_of(player.hand, widening.discards)),)


def _card_options(game: Verbs, player: Player) -> list[Option]:
    table = game.table
    options = []
    for name, twins in by_name(player.hand).items():
        design = table.designs[name]
        if design.kind == "attack" or design.cost > player.ap:
            continue
        if design.kind == "trap" and len(player.traps) >= TRAP_LIMIT:
            continue
        if design.kind == "magic" and table.turn.magic_cast >= MAGIC_PER_TURN:
            continue
        if design.target is None:
            options.append(Option(name, None, game.pick_of(twins, 1)))
        elif targets := _magic_targets(table, player, design):
            options.append(Option(name, None, game.pick_of(twins, 1), Pick(targets, 1, 1)))
    return options


def _magic_targets(table: Table, player: Player, design: Design) -> tuple[Seat, ...]:
    """A card that only destroys needs a target with something to destroy."""
    distances = effect_distances(table, player)
    return tuple(
        seat
        for seat in sorted(distances)
        if design.target == "any" or distances[seat] <= 0
        if any(_applies(effect.do, table.player(seat)) for effect in design.effects)
    )


def _applies(do: str, target: Player) -> bool:
    if do == "destroy_equipment":
        return bool(target.equipment)
    return do != "destroy_trap" or bool(target.traps)


async def _play_card(game: Verbs, player: Player, answer: Answer) -> None:
    me = player.seat
    cards = game.picked(player.hand, answer.cards)
    design = game.table.designs[cards[0].name]
    game.pay(me, design.cost)
    if design.kind == "trap":
        game.move(cards, "hand", "traps", "set", me, me)
    elif design.kind == "equipment":
        await game.equip(me, cards[0], "hand")
    else:
        await _cast(game, me, cards, design, answer.targets)


async def _cast(
    game: Verbs, me: Seat, cards: tuple[Card, ...], design: Design, targets: tuple[Seat, ...]
) -> None:
    target = targets[0] if targets else None
    if target is not None and design.target == "in_reach":
        credit_reach(game, me, [effect_distances(game.table, game.table.player(me))[target]])
    game.move(cards, "hand", "resolving", "use", owner=me)
    game.emit(ev.Cast(me, design.id, targets))
    spell = Happening(me, target, design.id, design.amount_of("damage"))
    await game.trap_window("magic", spell)
    if spell.negated:
        game.emit(ev.Thwarted(me, design.id, "negated"))
    else:
        await resolve(game, design, me, target, spell)
    game.move(cards, "resolving", "graveyard", "spent")
