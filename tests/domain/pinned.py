"""Seeded matches whose event streams are on record. Nothing here may change what they log.

`python -m tests.domain.pinned REVISION GAME` prints the lines of a new revision's file. In place
of a game, `expansions` stands for identity with all packs. The other modes always have them all.
"""

import hashlib
import sys
from pathlib import Path

import msgspec

from domain.games import GAMES
from domain.kernel.game import PackRecord
from domain.kernel.play import Play
from domain.kernel.prompts import Answer
from domain.sanguosha.packs import FIRST_RELEASE

FOLDER = Path(__file__).parent / "pinned_hashes"
MATCHES = {"identity": 240, "soul_sync": 40}
WITH_ALL_PACKS = {"expansions": 80, "one_on_one": 24, "landlord": 24, "doubles": 24}
EXPANSIONS_SINCE = 3
PACKS = (
    "standard",
    "standard,maneuvering",
    "standard,timing",
    *["standard,maneuvering,timing"] * 4,
)


class Dice:
    """Its own arithmetic, so that no change to a bot or to Python moves a hash."""

    def __init__(self, state):
        self.state = state

    def below(self, size):
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) % 2**64
        return (self.state >> 33) % size

    def some(self, pick):
        if pick is None:
            return ()
        left, count = list(pick.among), pick.min + self.below(pick.max - pick.min + 1)
        return tuple(left.pop(self.below(len(left))) for _ in range(count))

    def answer(self, prompt):
        index = self.below(len(prompt.options))
        if prompt.options[index].do == "pass":
            index = self.below(len(prompt.options))
        option = prompt.options[index]
        return Answer(prompt.id, index, self.some(option.cards), self.some(option.targets))


def setup_of(name, number):
    if name == "soul_sync":
        options = {"asking": "everyone" if number % 5 == 2 else "holders"}
        return GAMES[name].settle(1 + number % 6, options, None)
    options = {
        "packs": PACKS[number % 7],
        "timing": ("intuitive", "tenth", "ol")[number % 3],
        "rules": "primer" if number % 4 == 1 else "official",
        "asking": "everyone" if number % 5 == 2 else "holders",
        "redraw": number % 6 == 3,
        "free_pick": number % 8 == 4,
        "offer": 1 if number % 11 == 5 else 0,
        "banned": ["caocao", "zhenji"] if number % 13 == 6 else [],
    }
    game = GAMES[name]
    if name == "identity":
        return game.settle(2 + (number + number // 9) % 9, options, None)
    options["bidding"] = number % 5 != 4
    return game.settle(game.min_seats, {x.name: options[x.name] for x in game.option_fields}, None)


def events_of(name, revision, number, packs=()):
    seed, dice = hashlib.sha256(b"pinned:%d" % number).digest(), Dice(number)
    # Without records of its packs, a match is dealt from the lists of the first release.
    setup = msgspec.structs.replace(setup_of(name, number), packs=packs)
    if packs:
        # Every other table seats only the later generals.
        earlier = [x for record in FIRST_RELEASE for x in record.characters]
        setup.options.update(packs=[x.id for x in packs], banned=earlier * (number % 2))
    play = Play(GAMES[name], setup, seed, strict=True, revision=revision)
    while prompts := play.flow.prompts:
        prompt = prompts[dice.below(len(prompts))]
        play.answer(prompt.seat, dice.answer(prompt), "bot")
    return play.take_events()


def hash_of(*match):
    return hashlib.sha256(msgspec.json.encode(events_of(*match))).hexdigest()[:16]


def expansion_lines(name, revision, records):
    """The packs' records as JSON come first, so that a pack can grow without moving a hash."""
    packs = msgspec.json.decode(records, type=tuple[PackRecord, ...])
    game = name if name in GAMES else "identity"
    return [records, *(hash_of(game, revision, x, packs) for x in range(WITH_ALL_PACKS[name]))]


if __name__ == "__main__":
    revision, name = int(sys.argv[1]), sys.argv[2]
    if name in WITH_ALL_PACKS:
        lines = expansion_lines(
            name, revision, msgspec.json.encode(GAMES["identity"].packs(None)).decode()
        )
    else:
        lines = [hash_of(name, revision, number) for number in range(MATCHES[name])]
    print(*lines, sep="\n")
