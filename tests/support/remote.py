"""Matches played over HTTP by clients that know no rules."""

import secrets

from tests.support.waiting import eventually


def first_answer(prompt):
    return _answer(prompt, 0, lambda pick: pick["among"][: pick["min"]])


def random_answer(prompt, rng):
    index = rng.randrange(len(prompt["options"]))
    return _answer(
        prompt, index, lambda pick: rng.sample(pick["among"], rng.randint(pick["min"], pick["max"]))
    )


def _answer(prompt, index, choose):
    option = prompt["options"][index]
    picks = {part: choose(option[part]) for part in ("cards", "targets") if option.get(part)}
    return {"prompt": prompt["id"], "option": index, **picks}


async def sign_up(client, count):
    """The tokens of new guests."""
    names = (f"p{secrets.token_hex(6)}" for _ in range(count))
    return [
        (await client.call("POST", "/api/players", body={"name": name}))["token"] for name in names
    ]


class Table:
    """A match and its people's tokens. `client` is a `Wire`."""

    def __init__(self, client, match_id, tokens):
        self.client = client
        self.id = match_id
        self.path = f"/api/matches/{match_id}"
        self.tokens = tokens

    @classmethod
    async def seat(cls, client, tokens, bots=0, **fields):
        body = {"game": "identity", "seats": len(tokens) + bots, "bots": bots, **fields}
        created = await client.call("POST", "/api/matches", tokens[0], body)
        table = cls(client, created["id"], tokens)
        for token in tokens[1:]:
            await client.call("POST", f"{table.path}/join", token, {"invite": created["invite"]})
        return table

    async def view(self, token=None):
        return await self.client.call("GET", self.path, token)

    async def views(self):
        return [await self.view(token) for token in self.tokens]

    async def answer(self, token, answer):
        return await self.client.call("POST", f"{self.path}/answers", token, answer)

    async def next_turn(self):
        """A token and its view, once that view has a prompt or the match is over."""
        return await eventually(self._turn, "a prompt")

    async def play(self, rng, until=lambda view: False):
        """Answer at random to the end, or up to a view that `until` accepts. Gives that view."""
        token, view = await self.next_turn()
        while view["status"] != "finished" and not until(view):
            view = await self._answer_unless_overtaken(token, random_answer(view["prompt"], rng))
            if not view["prompt"]:
                token, view = await self.next_turn()
        return view

    async def _answer_unless_overtaken(self, token, answer):
        """A bot that was asked at the same time may get in first, which closes the prompt."""
        reply = await self.client.request("POST", f"{self.path}/answers", token, answer)
        if reply.status == 200:
            return reply.json()
        assert (reply.status, reply.json()["code"]) == (409, "prompt_closed"), reply
        view = await self.view(token)
        assert (view["prompt"] or {}).get("id") != answer["prompt"], "an open prompt was refused"
        return view

    async def _turn(self):
        for token in self.tokens:
            view = await self.view(token)
            if view["prompt"] or view["status"] == "finished":
                return token, view
        return None
