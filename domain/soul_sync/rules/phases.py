"""Going from phase to phase and, for a trace, which phases are skipped and why."""

from collections.abc import Sequence

from domain.kernel.notes import Passage, Remark, Skip
from domain.kernel.texts import Phrase
from domain.soul_sync import events as ev
from domain.soul_sync.characters import form_of
from domain.soul_sync.course import PHASES
from domain.soul_sync.rules.triggers import might_use, options_for
from domain.soul_sync.rules.verbs import Verbs
from domain.soul_sync.skills import Happening, Moment
from domain.soul_sync.table import Phase


def begin_phase(game: Verbs, phase: Phase) -> None:
    if game.trace is not None:
        ahead = _ahead(game)
        ended = Phrase("skipped.ended", on=game.table.current)
        _note_skips(game, ahead[: ahead.index(phase)], ended)
        game.note(Passage(phase))
    game.emit(ev.PhaseBegan(phase))


def note_out(game: Verbs) -> None:
    _note_skips(game, _ahead(game), Phrase("skipped.out", on=game.table.current))


def note_no_battle(game: Verbs, why: str) -> None:
    """The skill for which it was given up has noted that itself."""
    table = game.table
    player = table.player(table.current)
    cause = None if why == "given_up" else Phrase(f"skipped.{why}", on=player.seat)
    _note_skips(game, ("battle",), cause)
    for use in form_of(player).uses.get(Moment.BATTLE, ()):
        if might_use(table, player, use, Happening(player.seat)) and options_for(game, player, use):
            game.note(Remark("lost", Phrase("lost.battle", player.seat, skill=use.skill)))


def _ahead(game: Verbs) -> Sequence[Phase]:
    return PHASES[PHASES.index(game.table.phase or "prepare") + 1 :]


def _note_skips(game: Verbs, phases: Sequence[Phase], cause: Phrase | None) -> None:
    if phases:
        game.note(Skip(tuple(phases), cause))
    for phase in phases:
        game.note(Passage(phase, skipped=True))
