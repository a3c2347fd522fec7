"""Offers and runs skills at their moments, and follows each character's way to its sync."""

from domain.kernel.cards import Card, Seat, faces
from domain.kernel.notes import Barred
from domain.kernel.prompts import PASS, Answer, Option, Prompt
from domain.kernel.texts import Phrase
from domain.soul_sync import events as ev
from domain.soul_sync.characters import CHARACTERS, SYNCED_FORMS, form_of
from domain.soul_sync.limits import SYNC_AP
from domain.soul_sync.rules.verbs import Verbs
from domain.soul_sync.skills import Happening, Moment, Use
from domain.soul_sync.table import Player, Table

SYNC = Option("sync")


def might_use(table: Table, player: Player, use: Use, what: Happening) -> bool:
    """Whether it is possible as far as the whole table can tell."""
    return (
        len(player.hand) >= use.discards
        and player.ap >= use.ap[0]
        and not (use.once_a_turn and (player.seat, use.skill) in table.turn.used)
        and (use.when is None or use.when(table, player.seat, what))
    )


def options_for(game: Verbs, player: Player, use: Use) -> list[Option]:
    """One for each price that the player can pay."""
    table = game.table
    payable: tuple[Card, ...] = player.hand
    if use.of_kind is not None:
        payable = tuple([c for c in payable if table.designs[c.name].kind == use.of_kind])
    targets = None if use.targets is None else use.targets(table, player.seat)
    if len(payable) < use.discards or (targets is not None and not targets.among):
        return []
    cards = game.pick_of(payable, use.discards) if use.discards else None
    then = (use.then(table, player.seat),) if use.then is not None and game.forewarns else ()
    return [
        Option(use.skill, None, cards, targets, str(price) if len(use.ap) > 1 else None, then)
        for price in use.ap
        if price <= player.ap
    ]


async def use_skill(
    game: Verbs, seat: Seat, use: Use, what: Happening, option: Option, answer: Answer
) -> None:
    game.emit(ev.SkillUsed(seat, use.skill, answer.targets))
    game.discard(seat, game.picked(game.table.player(seat).hand, answer.cards))
    what.paid = use.ap[0] if option.mode is None else int(option.mode)
    game.pay(seat, what.paid)
    if use.action is not None:
        had_given_up = game.table.turn.battle_given_up
        await use.action(game, seat, what)
        if game.trace is not None and game.table.turn.battle_given_up and not had_given_up:
            game.note(Barred(("battle",), Phrase("skipped.given_up", on=seat, skill=use.skill)))
    await trigger(game, Moment.SKILL_USED, seat, Happening(seat, about=use.skill))


async def trigger(game: Verbs, moment: Moment, seat: Seat, what: Happening) -> None:
    """Gives one seat its skills of this moment, then tests its sync condition."""
    player = game.table.players[seat - 1]
    if not player.alive:
        return
    form = form_of(player)
    for use in form.uses.get(moment, ()):
        await _offer(game, seat, use, what)
    if form.condition is not None and form.condition[0] is moment:
        player = game.table.player(seat)
        if player.progress < player.goal and form.condition[1](game.table, seat, what):
            game.emit(ev.Progressed(seat, player.progress + 1, player.goal))
            await _offer_sync(game, seat)


async def _offer(game: Verbs, seat: Seat, use: Use, what: Happening) -> None:
    table = game.table
    player = table.player(seat)
    if not might_use(table, player, use, what):
        game.note(Phrase("note.cannot", source=seat, skill=use.skill))
        return
    if not use.optional:
        await use_skill(game, seat, use, what, Option(use.skill), Answer("", 0))
        return
    options = options_for(game, player, use)
    if not options and not table.ask_everyone:
        game.note(Phrase("note.cannot", source=seat, skill=use.skill))
        return
    victim = what.source if what.reflected else what.on
    prompt = Prompt(
        seat,
        "invoke",
        (*options, PASS),
        f"ask.{use.skill}" if use.say is None else use.say(what),
        wants=use.skill,
        about=what.about,
        source=what.source,
        on=what.on,
        amount=what.in_all,
        shown=faces(what.cards),
        occasion=what.occasion or table.occasion,
        vital=victim == seat and may_kill(table, seat, what),
        secret=use.of_kind is not None,
    )
    answer = await game.ask(prompt)
    if answer.option < len(options):
        await use_skill(game, seat, use, what, options[answer.option], answer)


def may_kill(table: Table, seat: Seat, hit: Happening) -> bool:
    """Whether the hit is lethal as it stands, or its attacker can still pay to make it so."""
    if hit.in_all >= table.player(seat).hp:
        return True
    attacker = table.player(hit.source)
    later = form_of(attacker).uses.get(Moment.WORKING_OUT_DAMAGE, ())
    open_to_more = not (hit.worked_out or hit.reflected) and hit.cap is None
    return open_to_more and any(0 < use.ap[0] <= attacker.ap for use in later)


async def _offer_sync(game: Verbs, seat: Seat) -> None:
    player = game.table.player(seat)
    if not player.may_sync:
        return
    form = SYNCED_FORMS[form_of(player).id]
    prompt = Prompt(
        seat,
        "invoke",
        (SYNC, PASS),
        "ask.sync",
        wants="sync",
        about=form.id,
        amount=form.hp,
        occasion=game.table.occasion,
    )
    if (await game.ask(prompt)).option == 0:
        sync(game, seat)


def sync(game: Verbs, seat: Seat) -> None:
    form = SYNCED_FORMS[form_of(game.table.player(seat)).id]
    game.emit(ev.Synced(seat, form.stats, form.hp))
    game.change_ap(seat, SYNC_AP, "gained")
    game.remeasure()


def revert(game: Verbs, seat: Seat) -> None:
    player = game.table.player(seat)
    form = CHARACTERS[player.character or ""]
    game.emit(ev.Reverted(seat, form.stats, min(player.hp, form.hp)))
    game.remeasure()
