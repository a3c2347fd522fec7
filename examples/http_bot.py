"""A bot that plays identity mode over HTTP, as any player does. It needs only Python.

python http_bot.py http://127.0.0.1:8000                  # opens a table against four bots
python http_bot.py http://127.0.0.1:8000 MATCH INVITE     # joins yours
"""

import json
import secrets
import sys
import time
from collections import Counter
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

LORD = 1
ATTACKS = {"slash", "fire_slash", "thunder_slash", "duel", "dismantle", "snatch", "indulgence"}
KEEP = {"peach": 3, "dodge": 2, "nullification": 1}


class Server:
    def __init__(self, address: str) -> None:
        self.address = address.rstrip("/")
        self.headers = {"Content-Type": "application/json"}

    def call(self, path: str, body: object = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        while True:
            request = Request(f"{self.address}/api{path}", data, self.headers)
            try:
                with urlopen(request, timeout=30) as response:
                    return json.load(response)
            except HTTPError as error:
                if error.code == 409 and path.endswith("/answers"):
                    return None  # The prompt closed first; the next view shows what came of it.
                if error.code != 429:
                    sys.exit(f"{path}: {error.read().decode()}")
                time.sleep(float(error.headers.get("Retry-After", 1)))
            except OSError as error:
                sys.exit(f"cannot reach {self.address}: {error}")


class Bot:
    def __init__(self) -> None:
        self.suspicion: Counter[int] = Counter()

    def observe(self, event: Any) -> None:
        if event["type"] == "card_used" and event["card"]["name"] in ATTACKS:
            self.suspicion[event["seat"]] += LORD in event.get("targets", ())

    def decide(self, view: Any) -> dict[str, Any]:
        prompt, me = view["prompt"], view["seats"][view["you"] - 1]
        worth = {card["id"]: KEEP.get(card["name"], 0) for card in me["hand"]}
        must = prompt["options"][-1]["do"] != "pass"
        for index, option in enumerate(prompt["options"]):
            cards = option.get("cards") or {"among": [], "min": 0}
            targets = option.get("targets") or {"among": [], "min": 0}
            aimed = sorted(targets["among"], key=lambda seat: -self.enmity(me, seat))
            aimed = aimed[: targets["min"]]
            if must or option["do"] == "pass" or self.wants(me, prompt, option, aimed):
                spent = sorted(cards["among"], key=lambda id_: worth.get(id_, 0))[: cards["min"]]
                return {"prompt": prompt["id"], "option": index, "cards": spent, "targets": aimed}
        raise AssertionError("pass is always taken")

    def wants(self, me: Any, prompt: Any, option: Any, aimed: list[int]) -> bool:
        if prompt["kind"] == "play":
            if option.get("skill") or "cards" not in option:
                return False
            return not aimed or (option["do"] in ATTACKS and self.enmity(me, aimed[0]) >= 0)
        if prompt.get("wants") in ("peach", "nullification"):
            return prompt.get("about") != "ex_nihilo" and self.enmity(me, prompt["on"]) < 0
        return prompt["kind"] == "respond" or "targets" not in option

    def enmity(self, me: Any, seat: int) -> int:
        if seat == me["seat"]:
            return -9
        if me["role"] == "rebel":
            return 9 if seat == LORD else -self.suspicion[seat]
        return -9 if seat == LORD else self.suspicion[seat]


def main(address: str, match: str | None = None, invite: str | None = None) -> None:
    server, bot, seen = Server(address), Bot(), 0
    token = server.call("/players", {"name": f"robot{secrets.token_hex(4)}"})["token"]
    server.headers["Authorization"] = f"Bearer {token}"
    if match is None:
        match = server.call("/matches", {"game": "identity", "seats": 5, "bots": 4})["id"]
    else:
        server.call(f"/matches/{match}/join", {"invite": invite})

    while (view := server.call(f"/matches/{match}"))["status"] != "finished":
        if not view["prompt"]:
            time.sleep(0.1)
            continue
        while seen < view["seq"]:
            for event in server.call(f"/matches/{match}/events?after={seen}")["events"]:
                bot.observe(event)
                seen = event["seq"]
        server.call(f"/matches/{match}/answers", bot.decide(view))
    print(f"Seat {view['you']} {'won' if view['you'] in view['winners'] else 'lost'} match {match}")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 4):
        sys.exit(__doc__)
    main(*sys.argv[1:])
