"""The windows in which traps are sprung. Who is asked, and who passes, stays secret."""

from domain.kernel.cards import Card, Seat
from domain.kernel.prompts import PASS, Option, Prompt
from domain.kernel.texts import Phrase
from domain.soul_sync import events as ev
from domain.soul_sync.designs import Trigger
from domain.soul_sync.limits import TRAP_AP
from domain.soul_sync.rules.basics import by_name
from domain.soul_sync.rules.effects import resolve
from domain.soul_sync.rules.triggers import may_kill
from domain.soul_sync.rules.verbs import Verbs
from domain.soul_sync.skills import Happening, Moment
from domain.soul_sync.table import Player


async def trap_window(game: Verbs, when: Trigger, what: Happening) -> None:
    """Everyone concerned is asked at once, and each may spring one trap."""
    if when not in game.table.designs.triggers:
        return
    game.note(Phrase(f"note.window.{when}"))
    sprang: list[Seat] = []
    while game.alive(what.source) and not what.negated:
        table = game.table
        prompts = [
            prompt
            for player in table.others(what.source)
            if player.traps and player.ap >= TRAP_AP and player.seat != table.current
            if player.seat not in sprang
            if (prompt := _prompt(game, player, when, what)) is not None
        ]
        chosen = await game.ask_first(prompts) if prompts else None
        if chosen is None:
            return
        seat = chosen[0].seat
        sprang.append(seat)
        await _spring(game, seat, game.picked(table.player(seat).traps, chosen[1].cards), what)


def _prompt(game: Verbs, player: Player, when: Trigger, what: Happening) -> Prompt | None:
    table = game.table
    attacked = when in ("attack", "damage")
    if attacked and player.seat != what.on:
        return None
    fitting = by_name([card for card in player.traps if table.designs[card.name].when == when])
    if not fitting and not table.ask_everyone:
        return None
    options = [Option(name, cards=game.pick_of(twins, 1)) for name, twins in fitting.items()]
    aimed = ".aimed" if when == "magic" and what.on is not None else ""
    if attacked:
        vital = may_kill(table, player.seat, what)
    else:
        vital = when == "magic" and what.on == player.seat and what.amount >= player.hp
    return Prompt(
        player.seat,
        "respond",
        (*options, PASS),
        f"ask.trap.{when}{aimed}",
        wants="trap",
        about=what.about,
        source=what.source,
        on=what.on,
        amount=what.in_all,
        occasion=what.occasion or table.occasion,
        vital=vital,
        secret=True,
    )


async def _spring(game: Verbs, seat: Seat, cards: tuple[Card, ...], what: Happening) -> None:
    design = game.table.designs[cards[0].name]
    game.move(cards, "traps", "resolving", "use", owner=seat)
    game.emit(ev.Sprung(seat, design.id, what.source))
    game.pay(seat, TRAP_AP)
    await resolve(game, design, seat, what.source, what)
    game.move(cards, "resolving", "graveyard", "spent")
    current = game.table.current
    for watcher in (current, *[player.seat for player in game.table.others(current)]):
        await game.trigger(Moment.TRAP_SPRUNG, watcher, Happening(seat, about=design.id))
