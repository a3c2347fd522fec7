"""What must hold of any game, checked by seeded random play."""

import re
from random import Random

import msgspec

from domain.bots.random_bot import RandomBot
from domain.kernel.cards import OMNISCIENT
from domain.kernel.events import KERNEL_EVENTS, Asked, Checkpoint, Event
from domain.kernel.play import Play, fold
from domain.kernel.prompts import Answer
from domain.kernel.randomness import simulation_seed
from domain.kernel.secrets import awaited, see
from domain.kernel.texts import LANGUAGES, prompt_phrase, render

_ANY_PICK = RandomBot()
_SLOT = re.compile(r"\{(\w+)\}")


def any_answer(prompt, rng):
    return _ANY_PICK.decide(None, None, prompt, rng)


def bold_answer(prompt, rng):
    """Thinks twice before it declines, so that more skills come to be used."""
    answer = any_answer(prompt, rng)
    return any_answer(prompt, rng) if prompt.options[answer.option].do == "pass" else answer


def random_match(game, setup, number, decide=any_answer):
    """The finished play and its events. Any fault in the rules raises, since it is strict."""
    rng, play = Random(number), Play(game, setup, simulation_seed(number), strict=True)
    events = play.take_events()
    while play.flow.prompts:
        prompt = rng.choice(play.flow.prompts)
        play.answer(prompt.seat, decide(prompt, rng), "bot")
        assert game.violations(play.table) == []
        events += play.take_events()
    return play, events


def check_invariants(game, setup, number, decide=any_answer):
    play, events = random_match(game, setup, number, decide)
    assert play.flow.end.result in ("victory", "draw")
    assert fold(game, setup, events) == (play.table, play.flow)
    check_words(game, setup, events)
    return events


def check_words(game, setup, events):
    """Every prompt and every sentence can be put in both languages, with each slot filled."""
    texts = game.catalog(setup).texts
    for event in events:
        if type(event) is Asked:
            _check_prompt(event.prompt, texts)
        elif type(event) in game.event_types:
            for visible in {see(game, event, viewer) for viewer in (0, OMNISCIENT)} - {None}:
                _check_phrase(game.narrate(visible), texts)


def _check_prompt(prompt, texts):
    _check_phrase(prompt_phrase(prompt), texts)
    for option in prompt.options:
        assert f"name.{option.do}" in texts
        assert option.character is None or f"character.{option.character}" in texts
        mode = "name" if option.character else f"mode.{option.do}"
        assert option.mode is None or f"{mode}.{option.mode}" in texts
        assert all(each.say in texts for each in option.then)
        for pick in filter(None, (option.cards, option.targets)):
            assert 0 <= pick.min <= pick.max <= len(set(pick.among)) == len(pick.among)


def _check_phrase(phrase, texts):
    for language in LANGUAGES if phrase is not None else ():
        assert render(phrase, texts, language, str)
        for slot in _SLOT.findall(texts[phrase.key][language]):
            assert getattr(phrase, slot) not in (None, ()), (slot, phrase)


def check_twin(game, setup, number, decide=any_answer):
    """A match rebuilt from its stored JSON at every prompt plays like one never interrupted."""
    rng, seed = Random(number), simulation_seed(number)
    kinds = Event
    for kind in (*KERNEL_EVENTS, *game.event_types):
        kinds = kind if kinds is Event else kinds | kind
    decoder = msgspec.json.Decoder(list[kinds])
    steady = Play(game, setup, seed, strict=True)
    stored, start = decoder.decode(msgspec.json.encode(steady.take_events())), None
    while steady.flow.prompts:
        rebuilt = Play(game, setup, seed, stored, strict=True, start=start)
        assert (rebuilt.table, rebuilt.flow) == (steady.table, steady.flow)
        assert rebuilt.take_events() == []
        prompt = rng.choice(steady.flow.prompts)
        answer = decide(prompt, rng)
        steady.answer(prompt.seat, answer)
        rebuilt.answer(prompt.seat, answer)
        fresh = rebuilt.take_events()
        assert fresh == steady.take_events()
        stored += decoder.decode(msgspec.json.encode(fresh))
        # Folding is associative, so the part before the last checkpoint is folded only once.
        last = max(at for at, event in enumerate(stored) if type(event) is Checkpoint)
        start, stored = fold(game, setup, stored[:last], start), stored[last:]


def substituted(value, swaps):
    """`value` with every occurrence of a key of `swaps` replaced, however deep."""
    if isinstance(value, tuple | list):
        return type(value)(substituted(item, swaps) for item in value)
    for old, new in swaps:
        if value == old:
            return new
    if not isinstance(value, msgspec.Struct):
        return value
    return type(value)(*substituted(msgspec.structs.astuple(value), swaps))


def bytes_for(game, play, events, viewer):
    visible = [each for event in events if (each := see(game, event, viewer)) is not None]
    said = [game.narrate(event) for event in visible if type(event) in game.event_types]
    view = game.view(play.table, viewer)
    return msgspec.json.encode([visible, said, view, awaited(play.flow, viewer)])


def check_no_leak(game, setup, seed, logs, viewers, rng, *, off_limits, exposed):
    """Plays on from two logs that differ only in secrets, making the same public moves in both.

    `off_limits(table)` are the ids of the cards that differ, which nobody picks by choice.
    `exposed(play, events)` says, from the full truth, that the rules have shown a difference.
    Returns how many times the viewers' bytes were compared.
    """
    plays = [Play(game, setup, seed, log, strict=True) for log in logs]
    fresh, compared = [list(log) for log in logs], 0
    while True:
        shapes = _settle_secret_prompts(plays, off_limits)
        for play, events in zip(plays, fresh, strict=True):
            events += play.take_events()
        if any(exposed(play, events) for play, events in zip(plays, fresh, strict=True)):
            return compared
        for viewer in viewers:
            one, other = (bytes_for(game, *pair, viewer) for pair in zip(plays, fresh, strict=True))
            assert one.decode() == other.decode()
        compared += 1
        if (answers := shapes and _common_answer(plays, shapes, rng, off_limits)) is None:
            return compared
        for play, (seat, answer) in zip(plays, answers, strict=True):
            play.answer(seat, answer)
        fresh = [[], []]


def _settle_secret_prompts(plays, off_limits):
    """Passes the secret prompts that only one twin has. Returns the shapes of those left."""
    while any(play.flow.prompts for play in plays):
        shapes = [[_shape(p, off_limits(play.table)) for p in play.flow.prompts] for play in plays]
        lone = [
            (play, prompt)
            for play, own, others in zip(plays, shapes, reversed(shapes), strict=True)
            for prompt, shape in zip(play.flow.prompts, own, strict=True)
            if prompt.secret and (shape not in others or len(shape.options) == 1)
        ]
        if not lone:
            return shapes
        play, prompt = lone[0]
        play.answer(prompt.seat, Answer(prompt.id, len(prompt.options) - 1))
    return None


def _shape(prompt, banned):
    """The prompt without its id and without the cards that differ between the twins."""
    options = [narrow for option in prompt.options if (narrow := _narrowed(option, banned))]
    return msgspec.structs.replace(prompt, id="", options=tuple(sorted(options, key=repr)))


def _narrowed(option, banned):
    pick = option.cards
    if pick is None:
        return option
    among = tuple(sorted(card for card in pick.among if card not in banned))
    if len(among) < pick.min:
        return None
    pick = msgspec.structs.replace(pick, among=among, max=min(pick.max, len(among)))
    return msgspec.structs.replace(option, cards=pick)


def _common_answer(plays, shapes, rng, off_limits):
    shape = rng.choice(shapes[0])
    twin = next((each for each in shapes[1] if each.seat == shape.seat), None)
    assert twin is not None, ("open in only one of the twins", shape)
    common = tuple(option for option in shape.options if option in twin.options)
    if not common:
        return None
    answer = any_answer(msgspec.structs.replace(shape, options=common), rng)
    answers = []
    for play in plays:
        prompt, banned = play.flow.prompt_of(shape.seat), off_limits(play.table)
        index = [_narrowed(option, banned) for option in prompt.options].index(
            common[answer.option]
        )
        answers.append((shape.seat, Answer(prompt.id, index, answer.cards, answer.targets)))
    return answers
