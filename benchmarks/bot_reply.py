"""How long a person waits for a bot's reply on an idle server."""

import random
import time
from statistics import median

from benchmarks.harness import is_quick, method, percentile, report, store
from domain.bots.kinds import DEFAULT_KIND, best_kind
from tests.support.playing import any_answer
from tests.support.processes import serve

TARGET_MS = 100


def replies_in_one_match(client, rng, kind=DEFAULT_KIND):
    body = {"game": "identity", "seats": 5, "bots": 4, "bot_kind": kind}
    path = f"/api/matches/{client.post('/api/matches', json=body).raise_for_status().json()['id']}"
    with client.stream("GET", f"{path}/stream") as stream:
        seqs = (int(line[4:]) for line in stream.iter_lines() if line.startswith("id: "))
        while (view := client.get(path).json())["status"] == "playing":
            if view["prompt"] is None:
                next((seq for seq in seqs if seq > view["seq"]), None)
                continue
            # Otherwise each answer would fall at the same point of the worker's polling.
            time.sleep(rng.uniform(0, 0.05))
            answer, began = any_answer(view["prompt"], rng), time.perf_counter()
            reply = client.post(f"{path}/answers", json=answer)
            if reply.status_code == 409:
                continue
            view = reply.raise_for_status().json()
            if view["status"] == "playing" and view["prompt"] is None:
                next(seq for seq in seqs if seq > view["seq"])
                yield 1000 * (time.perf_counter() - began)


def main():
    wanted, rng = 15 if is_quick() else 200, random.Random(1)
    by_kind = {kind: [] for kind in (DEFAULT_KIND, best_kind("identity"))}
    with (
        store() as settings,
        serve(settings) as service,
        service.client(timeout=60) as client,
    ):
        token = client.post("/api/players", json={"name": "person"}).json()["token"]
        client.headers["Authorization"] = f"Bearer {token}"
        for kind, waits in by_kind.items():
            while len(waits) < wanted:
                waits += replies_in_one_match(client, rng, kind)
    for kind, waits in by_kind.items():
        typical, target = median(waits), f"under {TARGET_MS} ms"
        report(f"Reply of {kind}, median", f"{typical:.0f} ms", target, typical < TARGET_MS)
        report(f"Reply of {kind}, 99th percentile", f"{percentile(waits, 99):.0f} ms")
    method(
        f"""One person and four bots of a kind on `shiguan serve`. For {wanted} or more answers that
        leave the next move to a bot: from sending the answer until the person's stream delivers
        the first event of the bots' run."""
    )


if __name__ == "__main__":
    main()
