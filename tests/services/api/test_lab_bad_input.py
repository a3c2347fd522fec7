"""Whatever the lab is sent gets a refusal that says what is wrong."""

import signal
from functools import cache

import pytest
from click.testing import CliRunner
from msgspec import Raw, json
from msgspec.structs import replace

from domain.games import GAMES
from domain.kernel.errors import BadInput
from domain.scenarios.export import keys_at
from domain.scenarios.memory import unpacked
from domain.scenarios.writer import rewritten
from services.cli.main import main
from services.lab import bounds
from tests.domain.scenarios.exporting import seeded_match

TWO = 'seats = [{ hand = ["slash"] }, {}]\n'


@cache
def exported():
    setup, events = seeded_match("soul_sync", 2)
    return keys_at(GAMES["soul_sync"], setup, events, len(events) // 2)


def with_memory(**changes):
    memory = replace(unpacked(exported()["memory"]), **changes)
    return rewritten("", exported() | {"memory": memory.packed()})


def with_a_current_seat_that_is_not_there():
    table = json.decode(unpacked(exported()["memory"]).table) | {"current": 99}
    return with_memory(table=Raw(json.encode(table)))


async def test_a_refusal_names_its_place_and_cause_in_the_language_asked_for(api):
    cut_short = rewritten("", exported() | {"memory": exported()["memory"][:-20]})
    bad = [
        ({"text": "#" * 70_000}, "场景文件最大 64 KB"),
        ({"text": TWO + 'title = "\0"'}, "第 2 行第 10 列"),
        ({"text": "seats = [{}, { hand = 3 }]"}, "2号位：hand：这里应是一张牌"),
        ({"text": "seats = [{}]"}, "身份局须有 2 至 10 人"),
        ({"text": cut_short}, "memory：这一项已损坏"),
        ({"text": with_memory(deck={"cards": 1})}, "memory：这一项已损坏"),
        ({"text": with_a_current_seat_that_is_not_there()}, "规则无法处理"),
        ({"text": "", "table": {"seats": [{"hp": None}, {}]}}, "1号位：hp：这里应是 1 至 99"),
        ({"text": TWO, "table": {"seats": ["a", "b"]}}, "1号位：这里应是一组"),
        ({"text": TWO, "table": {"seats": [{}, {}], "deck": ["x"] * 9000}}, "deck：一个列表最多"),
    ]
    for body, chinese in bad:
        reply = await api.post("/api/scenarios/play?lang=zh", json=body)
        assert (reply.status_code, bool(reply.json()["cause"])) == (422, True), chinese
        assert chinese in reply.json()["detail"]


async def test_problems_and_warnings_are_in_the_language_asked_for(api):
    text = TWO + 'steps = [{ seat = 1, do = "slash" }, { seat = 1, do = "slash" }]\n'
    text += "expect = [{ seat = 2, hp = 4 }]"
    run = (await api.post("/api/scenarios/run?lang=zh", json={"text": text})).json()
    assert run["problems"] == ["expect：2号位：hp：预期为「4」，实际为「2」"]
    assert run["warnings"][0].startswith("第 2 步（1号位：杀）等过了自己的回合")


async def test_a_text_without_a_last_line_end_can_be_played_on(api):
    text = TWO + '[[steps]]\nseat = 1\ndo = "slash"  # mine'
    played = await api.post("/api/scenarios/play", json={"text": text, "ahead": True})
    assert [step["played"] for step in played.json()["steps"]] == [True, True]


def test_the_command_refuses_a_memory_that_the_rules_cannot_play(tmp_path):
    (tmp_path / "a.toml").write_text(with_a_current_seat_that_is_not_there(), encoding="utf-8")
    result = CliRunner().invoke(main, ["scenario", str(tmp_path)])
    assert (result.exit_code, "the rules cannot play this table" in result.stderr) == (2, True)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_work_is_stopped_even_if_the_first_interruption_lands_in_a_finalizer(monkeypatch):
    def work():
        for _ in range(10**9):
            pass

    class Slow:
        def __del__(self):
            work()

    monkeypatch.setattr(bounds, "CPU_SECONDS", 0.05)
    with pytest.raises(BadInput, match="did not end within"), bounds.bounded():
        Slow()
        work()
    assert signal.getitimer(signal.ITIMER_VIRTUAL) == (0, 0)
