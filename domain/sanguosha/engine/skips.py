"""For a trace: which moments come, which are skipped, and what each skip costs.

No rule says that it skips a moment. Whatever lies between the last moment that was reached and the
next was skipped, and a copy of the game goes through those to see who would have answered them.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import Final, TypeAlias

from domain.kernel.notes import Barred, Passage, Remark, Skip
from domain.kernel.texts import Phrase
from domain.sanguosha.engine import timings as at
from domain.sanguosha.engine.engine import CARDS_DRAWN, Engine
from domain.sanguosha.engine.happenings import Moment
from domain.sanguosha.engine.marks import ENDING_AT_E7, ENDING_AT_S6, expire
from domain.sanguosha.engine.rounds import is_due
from domain.sanguosha.engine.timings import PHASES, Timing
from domain.sanguosha.engine.triggers import would_fire
from domain.sanguosha.state import events as ev

_Moment: TypeAlias = Timing[Moment]

_PHASE_OF: Final = {moment: phase for phase in PHASES for moment in at.OF_PHASE[phase]}


def note_arrival(game: Engine, moment: _Moment) -> None:
    """Also called before a boundary is crossed, so that what ends there is told of there."""
    if game.reached is moment:
        return
    if game.reached is not None:
        passed_over = at.COURSE[at.COURSE.index(game.reached) + 1 : at.COURSE.index(moment)]
        _note_skips(game, passed_over)
    game.reached = moment
    game.note(_passage(game, game, moment, skipped=False))


def note_barred(game: Engine, moments: Sequence[_Moment]) -> None:
    """The running card or skill is why these will not come."""
    if game.trace is not None and game.work.id:
        game.note(Barred(_ids(moments), Phrase("skipped.by", skill=game.work.id)))


def note_leap(game: Engine) -> None:
    """A step of the turn is over: notes all that lies before the next.

    It looks ahead, since a checkpoint may follow and the table remembers no skip.
    """
    reached, turn = game.reached, game.table.turn
    if reached is None or reached in (at.E7, at.E8):
        return
    ahead, is_alive = _ahead(game, reached), game[turn.current].alive
    if is_alive and reached is at.BODY["play"] and turn.phase == "play":
        ahead = []
    elif turn.agenda not in ((), ("close",)):
        to_come = [at.BEFORE[phase] for phase in _scheduled(game) if is_alive]
        ahead = ahead[: next(n for n, x in enumerate(ahead) if x in to_come or x is at.E1)]
    _note_skips(game, ahead)
    game.reached = None


def _scheduled(game: Engine) -> list[ev.Phase]:
    return [phase for phase in PHASES if phase in game.table.turn.agenda]


def _ahead(game: Engine, reached: _Moment) -> list[_Moment]:
    """What would follow, up to E7, if nothing were skipped."""
    if (phase := _PHASE_OF.get(reached)) is None:
        return list(at.COURSE[at.COURSE.index(reached) + 1 : -1])
    own = at.OF_PHASE[phase]
    scheduled = _scheduled(game)
    if reached is own[0] and scheduled[:1] == [phase]:
        del scheduled[0]
    # An extra phase may come out of order, so this one does not say how far the turn has got.
    following = PHASES.index(scheduled[0]) if scheduled else len(PHASES)
    begun = [PHASES.index(x.phase) for x in game.table.this_turn if type(x) is ev.PhaseBegan]
    in_order = [*begun[begun.index(0) if 0 in begun else 0 :], PHASES.index(phase)]
    if in_order[-1] < following:
        following = max(index for index in in_order if index < following) + 1
    later = [moment for each in PHASES[following:] for moment in at.OF_PHASE[each]]
    return [*own[own.index(reached) + 1 :], *later, *at.CLOSING]


def _note_skips(game: Engine, moments: Sequence[_Moment]) -> None:
    if not moments:
        return
    turn, cause, cut = game.table.turn, None, game.table.turn.agenda == ("close",)
    if game.reached is at.S5 and not turn.entered:
        cause, cut = Phrase("skipped.face_down", on=turn.current), False
    elif cut:
        cause = Phrase("skipped.cut", on=turn.current, skill=turn.granted[-1].skill)
    elif not game[turn.current].alive:
        cause = Phrase("skipped.dead", on=turn.current)
    runs = [list(moments)]
    if cause is None:
        runs = [[x for x in moments if _PHASE_OF.get(x) == phase] for phase in PHASES]
    for run in filter(None, runs):
        game.note(Skip(_ids(run), cause, repeated=cut))
        _go_through(game, run, cut=cut)


def _go_through(game: Engine, moments: Sequence[_Moment], *, cut: bool) -> None:
    """Nothing fires in the copy, so each skill is judged by the table as it stands."""
    unskipped = copy(game)
    unskipped.trace = None
    for moment in moments:
        unskipped.emitted = []
        _cross(unskipped, moment)
        game.note(_passage(game, unskipped, moment, skipped=True))
        # A turn that is cut off still crosses E7's boundary.
        if moment is at.S6 or (moment is at.E7 and not cut):
            for remark in _lasting(game, unskipped, moment):
                game.note(remark)
        for timing in (moment, *_due(unskipped, moment)):
            for owner, skill in would_fire(unskipped, timing, Moment(game.current)):
                key, where = "lost.put_off" if cut else "lost.moment", f"moment.{timing.id}"
                game.note(Remark("lost", Phrase(key, source=owner, skill=skill, about=where)))
        if moment in at.END.values():
            expire(unskipped, "phase")


def _cross(game: Engine, moment: _Moment) -> None:
    """Does to the table what the rules do on the way to `moment`."""
    if moment is at.S6:
        game.emit(ev.TurnEntered(game.current, ()))
        expire(game, *ENDING_AT_S6)
    elif moment is at.E7:
        game.emit(ev.TurnLeft(game.current))
        expire(game, *ENDING_AT_E7)
    elif (phase := _PHASE_OF.get(moment)) is not None:
        game.draws = CARDS_DRAWN
        if moment is at.START[phase]:
            game.emit(ev.PhaseBegan(game.current, phase))


def _lasting(game: Engine, unskipped: Engine, boundary: _Moment) -> Iterator[Remark]:
    """The marks that the copy has just lost, as far as a player knows them by name."""
    where = f"moment.{boundary.id}"
    for mark in [event.mark for event in unskipped.emitted if type(event) is ev.Unmarked]:
        limited = mark.name.removeprefix(ev.SPENT).partition(".")[0]
        if mark.name.startswith(ev.SPENT) and limited in game.book.abilities:
            yield Remark("lasting", Phrase("lasting.limit", mark.seat, skill=limited, about=where))
        elif mark.grants or mark.seen_by != "nobody":
            phrase = Phrase("lasting.mark", mark.by, mark.seat, skill=mark.name, about=where)
            yield Remark("lasting", phrase, public=mark.grants or mark.seen_by == "all")


def _passage(game: Engine, judged_in: Engine, moment: _Moment, *, skipped: bool) -> Passage:
    in_turn = game.table.turn.inside and moment is not at.E7
    return Passage(moment.id, in_turn, _ids(_due(judged_in, moment)), skipped)


def _due(game: Engine, moment: _Moment) -> list[_Moment]:
    return [x for x in game.profile.placed_at.get(moment, ()) if is_due(game, x, moment)]


def _ids(moments: Sequence[_Moment]) -> tuple[str, ...]:
    return tuple([moment.id for moment in moments])
