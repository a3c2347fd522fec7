"""Players and matches made through the API, for the pages to show."""

import itertools
from urllib.parse import quote

import httpx

from tests.support.waiting import PATIENCE_SECONDS, wait_for

PASSWORD = "a long enough password"
HOSTILE = '<img src=x onerror="alert()">'
"""With a number, as long as a name may be."""
_serial = itertools.count(1)


def fresh_name(stem):
    return f"{stem}{next(_serial)}"


class Person:
    def __init__(self, url, stem="Player", password=PASSWORD):
        self._url, self._token, self.name = url, None, fresh_name(stem)
        self._token = self.post("/players", name=self.name, password=password)["token"]
        self.history = f"/players/{quote(self.name, safe='')}"

    def get(self, path):
        return self._call("GET", path)

    def post(self, path, /, **body):
        return self._call("POST", path, json=body)

    def rename(self, name):
        self._call("PATCH", "/me", json={"name": name})
        self.name, self.history = name, f"/players/{quote(name, safe='')}"

    def upload(self, replay):
        return self._call("POST", "/replays", content=replay)["id"]

    def concede(self, match):
        """Unless the bots have just ended it."""
        self._call("POST", f"/matches/{match}/concede", harmless="match_over", json={})

    def _call(self, method, path, harmless=None, **body):
        response = httpx.request(
            method,
            f"{self._url}/api{path}",
            headers={"Authorization": f"Bearer {self._token}"} if self._token else {},
            timeout=PATIENCE_SECONDS,
            trust_env=False,
            verify=False,
            **body,
        )
        assert response.is_success or response.json()["code"] == harmless, response.text
        return response.json()

    def enter(self, page):
        """Log the page's browser in as this person."""
        response = page.request.post(
            f"{self._url}/api/login",
            data={"name": self.name, "password": PASSWORD},
            headers={"X-Session": "cookie"},
        )
        assert response.ok
        return page

    def host(self, *guests, game="identity", bots=0, **more):
        """The id of a new table, at which the guests have sat down."""
        table = self.post(
            "/matches", **{"game": game, "seats": 1 + len(guests) + bots, "bots": bots, **more}
        )
        for guest in guests:
            guest.post(f"/matches/{table['id']}/join", invite=table["invite"])
        return table["id"]

    def prompt_in(self, match):
        return wait_for(lambda: self.get(f"/matches/{match}")["prompt"], "a prompt")


def play_out(match, *people):
    """Everyone concedes, so bots finish the match. Returns once it is in the history."""
    for person in people:
        person.concede(match)
    first = people[0]
    wait_for(
        lambda: match in [each["id"] for each in first.get(f"{first.history}/matches")["matches"]],
        "the match to be projected",
    )
    return match
