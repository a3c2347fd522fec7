"""The transcript, and "Why?"."""

import dataclasses
import re

import pytest

from domain.games import GAMES
from domain.kernel.cards import SPECTATOR
from domain.kernel.errors import BadInput
from domain.kernel.play import Play
from domain.replay.record import open_record
from domain.replay.seat_names import names_in
from domain.replay.trace import Teller
from domain.replay.transcript import transcript
from domain.replay.why import explain
from infra.players import Player
from tests.support.records import bot_game, sealed_match, seqs_of

CHINESE = re.compile("[\u4e00-\u9fff]")


@pytest.fixture(params=list(GAMES))
def record(request):
    people = [Player("a", "Ann\x1b[2J\n", True), Player("b", "Bo", True)]
    return open_record(sealed_match(bot_game(request.param), people, conceding=2))


def test_the_transcript_tells_the_match_in_either_language(record):
    english, chinese = transcript(record, "en"), transcript(record, "zh")
    assert len(english.splitlines()) == len(chinese.splitlines()) > 40
    assert CHINESE.search(chinese) and not CHINESE.search(english)
    assert "[2] concedes" in english
    assert "{" not in english + chinese
    assert all(f"[{seat}]" in english.splitlines()[-1] for seat in record.room.winners)


def test_a_name_cannot_command_the_terminal(record):
    assert "Ann\ufffd[2J\ufffd" in transcript(record, "en")


def test_a_seat_reads_less_than_everything_and_more_than_a_spectator(record):
    def sentences(*viewer):
        return set(transcript(record, "en", *viewer).splitlines())

    everything = sentences()
    assert sentences(SPECTATOR) & everything < sentences(1) & everything < everything
    with pytest.raises(BadInput, match=f"only {record.setup.seats} seats"):
        transcript(record, "en", record.setup.seats + 1)


def test_why_gives_the_stretches_of_the_trace_that_the_match_had(record):
    trace = []
    play = Play(record.game, record.setup, record.seed, trace=trace)
    for seq in seqs_of(record, "answered"):
        event = record.events[seq - 1]
        play.answer(event.seat, event.answer, event.by)
    texts = record.game.catalog(record.setup).texts
    seqs = (seq for seq, _ in record.played)
    names = names_in(record, texts, "en")
    whole = Teller(record.game, texts, "en", names, seqs=seqs, codes=False).lines(trace)

    checkpoints = seqs_of(record, "checkpoint")
    early = [line for seq in checkpoints[:20] for line in explain(record, seq + 1, "en").lines]
    assert early == whole[: len(early)]
    assert {"event", "note", "asked", "answered"} <= {line.kind for line in early}
    last = explain(record, len(record.events), "en")
    assert last.traced and last.lines == whole[-len(last.lines) :]


@pytest.mark.parametrize("viewer", [SPECTATOR, 2])
def test_why_tells_a_viewer_only_what_it_knew(record, viewer):
    stretches = (
        explain(record, seq + 1, "en", viewer) for seq in seqs_of(record, "checkpoint")[:12]
    )
    lines = [line for stretch in stretches for line in stretch.lines]
    seen = re.findall(r"(?m)^ *(\d+)  ", transcript(record, "en", viewer))
    assert {line.seq for line in lines if line.kind == "event"} <= set(map(int, seen))
    deciders = {record.events[line.seq - 1].seat for line in lines if line.kind == "answered"}
    asked = {record.events[line.seq - 1].prompt.seat for line in lines if line.kind == "asked"}
    assert deciders == asked == {viewer} - {SPECTATOR}
    with pytest.raises(BadInput, match=f"only {record.setup.seats} seats"):
        explain(record, 1, "en", record.setup.seats + 1)


def test_why_has_no_bare_code_for_any_moment(record):
    texts = {**record.game.catalog(record.setup).texts, **record.game.course.texts}
    assert [key for key, text in texts.items() if re.search(r"[SE]\d", text.zh + text.en)] == []
    lines = explain(record, seqs_of(record, "checkpoint")[4], "en").lines
    assert lines and [line for line in lines if re.search(r"[SE]\d", line.text)] == []


def test_why_holds_the_step_that_was_asked_about(record):
    for seq in seqs_of(record, "answered")[::15]:
        assert seq in [line.seq for line in explain(record, seq, "zh").lines]
    assert explain(record, 1, "en").traced
    with pytest.raises(BadInput, match="seq must be from 1"):
        explain(record, 0, "en")


def test_why_falls_back_on_the_log_where_the_rules_cannot_be_run(record):
    later = dataclasses.replace(record.game, revision=99, oldest_revision=99)
    seq = seqs_of(record, "answered")[8]
    explanation = explain(dataclasses.replace(record, game=later), seq, "en")
    assert not explanation.traced
    assert explanation.lines == [line for line in explain(record, seq, "en").lines if line.seq]
