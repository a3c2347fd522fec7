"""What one guest's tables of the strongest bots cost other people, with every limit on."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime
from statistics import median
from threading import Event

from benchmarks.bot_reply import replies_in_one_match
from benchmarks.harness import is_quick, method, percentile, report, store
from domain.bots.kinds import best_kind
from infra.database import connect
from services.matches.tables import MAX_UNFINISHED_MATCHES
from tests.support.playing import any_answer
from tests.support.processes import serve
from tests.support.waiting import wait_for

TARGET = 3
_BOTS_ALONE = {"game": "identity", "seats": 8, "bots": 8}
_KIND = best_kind("identity")
_LOAD = _BOTS_ALONE | {"bot_kind": _KIND}
_SEATS_OF_THE_HOG = 12


def signed_up(service, name):
    client = service.client()
    token = client.post("/api/players", json={"name": name}).raise_for_status().json()["token"]
    client.headers["Authorization"] = f"Bearer {token}"
    return client


def opened(client, body):
    return f"/api/matches/{client.post('/api/matches', json=body).raise_for_status().json()['id']}"


def bot_replies(person, wanted, load):
    waits, rng = [], random.Random(1)
    while len(waits) < wanted:
        load()
        waits += replies_in_one_match(person, rng)
    return waits


def timeout_lag(person, load):
    """By the log's own times."""
    path = opened(person, {"game": "soul_sync", "seats": 2, "bots": 1, "clock_seconds": 10})
    prompt = wait_for(lambda: person.get(path).json()["prompt"])
    load()

    def timeouts():
        events = person.get(f"{path}/events").json()["events"]
        return [event["at"] for event in events if event.get("by") == "clock"]

    fired, due = map(datetime.fromisoformat, (wait_for(timeouts)[0], prompt["deadline"]))
    person.post(f"{path}/concede")
    return (fired - due).total_seconds()


@contextmanager
def playing_by_hints(hog):
    """At several tables at once, as fast as the bots and the rate limits let it."""
    done, answers = Event(), []

    def play():
        path = None
        while not done.wait(0.2):
            path = path or opened(hog, _LOAD | {"bots": 7})
            view = hog.get(path).json()
            if view["status"] != "playing":
                path = None
            elif prompt := view["prompt"]:
                answer = hog.get(f"{path}/hint").json().get("answer") or any_answer(prompt)
                answers.append(hog.post(f"{path}/answers", json=answer).is_success)
        if path:
            hog.post(f"{path}/concede")

    with ThreadPoolExecutor(_SEATS_OF_THE_HOG) as pool:
        tables = [pool.submit(play) for _ in range(_SEATS_OF_THE_HOG)]
        try:
            yield answers
        finally:
            done.set()
    for table in tables:
        table.result()


def own_bots_match(person, load):
    def seconds():
        load()
        began, path = time.perf_counter(), opened(person, _BOTS_ALONE)
        wait_for(lambda: person.get(path).json()["status"] == "finished")
        return time.perf_counter() - began

    return median(seconds() for _ in range(1 if is_quick() else 9))


def measure(person, wanted, load):
    return (
        bot_replies(person, wanted, load),
        timeout_lag(person, load),
        own_bots_match(person, load),
    )


def main():
    wanted, in_play = 15 if is_quick() else 200, []
    with (
        store(rate_limits=True) as settings,
        serve(settings) as service,
        connect(settings.database_url) as database,
    ):
        person, hog = signed_up(service, "person"), signed_up(service, "hog")

        def count_bots_tables():
            query = "select from matches where status = 'playing' and not attended"
            return database.execute(query).rowcount

        def top_up():
            if in_play:
                in_play.append(count_bots_tables())
            while hog.post("/api/matches", json=_LOAD).is_success:
                pass
            in_play.append(count_bots_tables())

        quiet = measure(person, wanted, lambda: None)
        with playing_by_hints(hog) as answers:
            played = bot_replies(person, wanted, lambda: None), timeout_lag(person, lambda: None)
        loaded = measure(person, wanted, top_up)
        in_play.append(count_bots_tables())
    assert min(in_play), "the guest's tables ran out, so this measured no load"
    assert any(answers), "the guest never played, so this measured no load"
    for load, (waits, lag, *_) in (("a guest who plays", played), ("bots alone", loaded)):
        for name, percent in (("median", 50), ("99th percentile", 99)):
            before, after = (percentile(each, percent) for each in (quiet[0], waits))
            figure = f"{before:.0f} ms quiet, {after:.0f} ms loaded: {after / before:.2f} times"
            is_met = after <= TARGET * before
            report(f"Beside {load}: bot reply, {name}", figure, f"{TARGET} times", is_met)
        figure = f"{quiet[1]:.2f} s quiet, {lag:.2f} s loaded"
        report(f"Beside {load}: a timeout is late by", figure)
    report(
        "Another owner's match of bots takes",
        f"{quiet[2]:.2f} s quiet, {loaded[2]:.2f} s loaded: {loaded[2] / quiet[2]:.2f} times",
    )
    method(
        f"""`shiguan serve`, first quiet; then while a guest plays by hints at {_SEATS_OF_THE_HOG}
        tables of seven `{_KIND}` bots ({sum(answers)} answers); then while the guest leaves those
        to the bots and keeps up to {MAX_UNFINISHED_MATCHES} more of eight running, as the rate
        limit allows (never fewer than {min(in_play)} in all). At least {wanted} replies of `smart`
        each, timed as in `bot_reply`; one timeout each; the median of nine matches of `smart`."""
    )


if __name__ == "__main__":
    main()
