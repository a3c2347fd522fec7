"""The expansions' secrets show in nothing that a match gives to those who may not know them."""

from collections import defaultdict

import msgspec
import pytest
from msgspec.structs import replace

from domain.bots.kinds import best_kind
from domain.kernel.cards import OMNISCIENT, SPECTATOR
from domain.kernel.errors import PromptClosed
from domain.kernel.events import KERNEL_TYPES
from domain.kernel.prompts import Answer
from domain.kernel.script import Script
from domain.match import actions, feed
from domain.match.head import notices_between
from domain.match.recap import recap_for
from domain.sanguosha import viewing
from domain.sanguosha.state import events as ev
from domain.sanguosha.state import secrets
from tests.support.secret_twins import SECRETS
from tests.support.tables import hint


def known_to(viewer, table, before):
    """Events, view with `awaited` and deadlines, and for a seat all else that it can ask for."""
    player, state = table.player(viewer) if viewer else None, table.match.state
    known = [list(map(bytes, table.feed(player))), table.view(player)]
    if player is not None:
        prompt, kind = table.asked_of(viewer), best_kind(table.match.game.id)
        known += [recap_for(table.match, player), prompt and hint(table.match, prompt, kind)]
        known.append([x for x in notices_between(before, state, table.now) if x.player == player])
        for seat in {1, 2, 3} - {viewer}:
            with pytest.raises(PromptClosed) as refusal:
                table.do(actions.answer, player, Answer(f"{seat}-1", 9))
            known.append(str(refusal.value))
    return msgspec.json.encode(known)


def who_can_tell(secret, asking):
    states = defaultdict(list)
    for twins in secret.moments(asking):
        for twin in twins:
            states[twin].append(twin.match.state)
        for viewer in range(len(twins[0].room.members) + 1):
            if len({known_to(viewer, twin, states[twin][-2:][0]) for twin in twins}) > 1:
                yield viewer


@pytest.mark.parametrize("asking", ["holders", "everyone"])
@pytest.mark.parametrize("name", SECRETS)
def test_only_those_who_may_know_can_tell_the_twins_apart(name, asking):
    assert {*who_can_tell(SECRETS[name], asking)} == SECRETS[name].knowers


def prompts_show(patch):
    """With their options and answers."""
    see = feed.see
    patch(
        feed, "see", lambda game, x, to: see(game, x, OMNISCIENT if type(x) in KERNEL_TYPES else to)
    )


def questions_show(patch):
    opening = Script._open
    patch(Script, "_open", lambda game, x, behind: opening(game, replace(x, secret=False), behind))


def shows(kind):
    return lambda patch: patch(secrets, "_PUBLIC", secrets._PUBLIC | {kind})


def moves_show(skill):
    hide = secrets._move
    return lambda patch: patch(
        secrets,
        "_move",
        lambda x, viewer, partners: hide(x, OMNISCIENT if x.skill == skill else viewer, partners),
    )


def faces_show(patch):
    counts = viewing._as_it_counts

    def of_the_hand_too(board, seen):
        return replace(counts(board, replace(seen, hand=())), hand=seen.hand)

    patch(viewing, "_as_it_counts", of_the_hand_too)


LEAKS = {
    "who is still asked about 蛊惑": questions_show,
    "左慈's forms": shows(ev.FormsDrawn),
    "what 攻心 sees": shows(ev.CardsSeen),
    "what 缔盟 swaps": moves_show("dimeng"),
    "what 心战 sees": moves_show("xinzhan"),
    "a heart for 天香": questions_show,
    "a black card for 鬼道": questions_show,
    "equipment for 神速": questions_show,
    "a trick for 举荐": questions_show,
    "a heart that 武神 makes a Slash": faces_show,
}


@pytest.mark.parametrize("name", SECRETS)
def test_the_comparison_notices_a_leak(name, monkeypatch):
    LEAKS.get(name, prompts_show)(monkeypatch.setattr)

    assert SPECTATOR in who_can_tell(SECRETS[name], "holders")
