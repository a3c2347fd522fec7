"""The ways in which a step can answer one question."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from domain.kernel.cards import Seat
from domain.kernel.prompts import Answer, Option, Pick
from domain.scenarios.model import Scenario, Step
from domain.scenarios.names import CardName, matchings
from domain.scenarios.position import Question

PICKING_VERBS: Final = ("pick", "give", "discard", "show")
_MATCHINGS_TRIED: Final = 24


class Rest(Struct, frozen=True):
    """The part of a step that is left for the follow-up prompts of its action."""

    step: Step
    cards: tuple[CardName, ...]
    targets: tuple[Seat, ...]
    mode: str | None
    fires: str | None = None
    """A skill that the step credits, which has to fire although the option does not name it."""
    puts_on: bool = False
    """The step is this option only if the cards that it names end up equipped."""

    def __bool__(self) -> bool:
        return bool(self.cards or self.targets or self.mode)


class Fit(Struct, frozen=True):
    answer: Answer
    rest: Rest


@dataclass(frozen=True)
class Fitter:
    scenario: Scenario
    question: Question

    def fits(self, step: Step) -> Iterator[Fit]:
        """For a step that begins at this question."""
        prompt = self.question.prompt
        if step.to is not None and any(option.mode == step.to for option in prompt.options):
            step = replace(step, to=None, mode=step.to)
        if step.seat != prompt.seat or not self._falls_on(step) or not self._concerns(step):
            return
        rest = Rest(step, step.cards or (), step.targets or (), step.mode)
        for index in self._options_named(step):
            option = prompt.options[index]
            if step.generals not in (None, option.characters):
                continue
            if option.do == step.skill and step.do in self.scenario.card_ids:
                # The skill is invoked first, and its follow-up asks which card to use.
                rest = replace(rest, cards=step.cards or (CardName(step.do),))
            if step.cards == () and option.cards is not None and option.cards.min:
                continue
            if step.mode is None and self._needs_its_mode(option):
                continue
            if rest.targets or not _needs_targets(step, option):
                yield from self._fill(index, rest, first=True)
            elif rest.cards and option.cards is None and option.targets and step.targets is None:
                # The card that the follow-up is to pick tells whom to choose.
                for seat in option.targets.among:
                    yield from self._fill(index, replace(rest, targets=(seat,)), first=True)
        for index, option in enumerate(prompt.options):
            if (conditional := self._on_condition(step, option)) is not None:
                yield from self._fill(index, conditional, first=True)

    def declines_one(self, step: Step) -> bool:
        """Whether the step passes on one skill and leaves the prompt's other options open."""
        prompt = self.question.prompt
        offered = {option.skill or option.do for option in prompt.options} - {"pass"}
        return (
            (step.seat, step.do) == (prompt.seat, "pass")
            and self._falls_on(step)
            and step.to in offered
            and prompt.kind != "play"
            and (len(offered) > 1 if prompt.kind == "invoke" else not self._concerns(step))
        )

    def _needs_its_mode(self, option: Option) -> bool:
        """Whether it is a bare alternative to passing, which the skill's name does not imply."""
        prompt = self.question.prompt
        bare = option.mode is not None and option.cards is None and option.targets is None
        return bare and prompt.kind == "target" and prompt.options[-1].do == "pass"

    def _on_condition(self, step: Step, option: Option) -> Rest | None:
        """A reading of the step that only what comes of it can confirm."""
        prompt, scenario = self.question.prompt, self.scenario
        rest = Rest(step, step.cards or (), step.targets or (), step.mode)
        is_card = step.do in scenario.card_ids
        if is_card and step.skill and (option.do, option.skill) == (step.do, None):
            return replace(rest, fires=step.skill)
        if option.do in (*scenario.card_ids, "pass") or step.skill not in (None, prompt.about):
            return None
        if is_card:
            rest = replace(rest, cards=step.cards or (CardName(step.do),))
        if prompt.follows:
            apt = is_card and option.cards is not None
        else:
            # Nothing but the skill on offer can bring such a card into play.
            extras = {card.name for card in scenario.stage.extras(scenario.setup)}
            named = (is_card or step.do == "pick") and {x.name for x in rest.cards} & extras
            apt = bool(named) and prompt.kind == "invoke" and option.cards is None
        return replace(rest, puts_on=True) if apt else None

    def continues(self, rest: Rest) -> bool:
        """Whether this is a follow-up that asks for something which the step has left."""
        prompt = self.question.prompt
        return (
            prompt.follows
            and prompt.seat == rest.step.seat
            and any(_takes(option, rest) for option in prompt.options)
        )

    def continuations(self, rest: Rest) -> Iterator[Fit]:
        for index, option in enumerate(self.question.prompt.options):
            if _takes(option, rest):
                yield from self._fill(index, rest, first=False)

    def implies(self, option: Option, targets: tuple[Seat, ...]) -> bool:
        """Whether the question itself settles that the action falls on these seats."""
        prompt = self.question.prompt
        at_will = option.do in self.scenario.card_ids and prompt.kind not in ("respond", "invoke")
        if prompt.kind == "play" or at_will:
            return targets == (prompt.seat,)
        return targets == (prompt.on,) or (prompt.kind != "respond" and targets == (prompt.source,))

    def is_only_played(self, option: Option) -> bool:
        """Whether it is an attack that meets a demand, and so has no targets at all."""
        return option.targets is None and option.do in self.scenario.stage.attacks

    def _falls_on(self, step: Step) -> bool:
        return step.on is None or step.on in self.scenario.stage.affected(self.question.prompt)

    def _concerns(self, step: Step) -> bool:
        if step.to is None:
            return True
        prompt, stage = self.question.prompt, self.scenario.stage
        subjects = {prompt.about, stage.maker(self.question.table, prompt)}
        if prompt.kind == "invoke":
            subjects |= {prompt.wants, *(option.do for option in prompt.options)}
        elif step.to != step.do or step.do not in stage.counters:
            # A counter "to" its own name answers one of its kind, not just any call for it.
            subjects.add(prompt.wants)
        return not subjects.isdisjoint(self._family(step.to))

    def _family(self, name: str) -> tuple[str, ...]:
        return (name, *self.scenario.stage.families.get(name, ()))

    def _options_named(self, step: Step) -> list[int]:
        options = list(enumerate(self.question.prompt.options))
        exact = [i for i, option in options if (option.do, option.skill) == (step.do, step.skill)]
        if step.cards is None and step.skill is None and step.do in self.scenario.card_ids:
            exact.sort(key=lambda i: not self._holds(options[i][1], CardName(step.do)))
        return exact + [i for i, option in options if i not in exact and self._spells(step, option)]

    def _holds(self, option: Option, name: CardName) -> bool:
        return option.cards is not None and any(self._is(name, id_) for id_ in option.cards.among)

    def _spells(self, step: Step, option: Option) -> bool:
        """Whether the step is another way to write this option."""
        prompt, card_ids = self.question.prompt, self.scenario.card_ids
        if "pass" in (option.do, step.do):
            return False
        if step.skill is not None and option.skill is None:
            if option.do == step.skill:
                uses_a_card = step.do in card_ids and prompt.kind == "invoke" and not option.cards
                return step.do in PICKING_VERBS or uses_a_card
            return option.do == step.do and prompt.about == step.skill
        if option.skill == step.skill and option.do in self._family(step.do):
            return bool(step.cards) or not step.refused
        if step.skill is not None:
            return False
        # A plain `discard`, or a skill, is never the other skill that has a mode of that name.
        not_modes = (*PICKING_VERBS, *self.scenario.stage.skills)
        if step.do == option.skill or (step.do == option.mode and step.do not in not_modes):
            return not (prompt.kind == "play" and step.do in card_ids)
        if not (step.cards or step.targets):
            return False
        if option.do in PICKING_VERBS:
            if step.do == "discard":
                return prompt.follows and option.do == "pick" and prompt.on == prompt.seat
            says_how = step.cards or option.targets is not None
            return bool(says_how) and step.do in {prompt.about, prompt.wants} - card_ids
        owed = prompt.follows or prompt.options[-1].do != "pass"
        # A bare choice of player is a pick, but nothing is given, discarded or shown by it.
        apt = step.do == "pick" or (step.do in PICKING_VERBS and option.cards is not None)
        if option.do in card_ids:
            # A skill's follow-up may ask which card of a pool to use.
            return step.do == "pick" and prompt.follows and bool(step.cards and option.cards)
        return apt and owed

    def _fill(self, index: int, rest: Rest, *, first: bool) -> Iterator[Fit]:
        prompt = self.question.prompt
        option = prompt.options[index]
        if rest.mode is not None and rest.mode in (option.mode, option.do):
            rest = replace(rest, mode=None)
        elif rest.mode is not None and option.mode is not None:
            return
        for cards, cards_left in self._card_picks(option, rest, first):
            for named in self._target_readings(option, rest.targets, cards):
                for targets, others in _target_picks(option.targets, replace(rest, targets=named)):
                    left = replace(rest, cards=cards_left, targets=others)
                    yield Fit(Answer(prompt.id, index, cards, targets), left)

    def _target_readings(
        self, option: Option, named: tuple[Seat, ...], cards: tuple[int, ...]
    ) -> Iterator[tuple[Seat, ...]]:
        yield named
        prompt, pick = self.question.prompt, option.targets
        if pick is None or len(named) < 2:
            return
        if prompt.kind == "respond":
            # The target that is called for may stand anywhere among those added to it.
            yield tuple(sorted(named, key=lambda seat: seat not in pick.among))
        elif prompt.follows and cards and (card := self.question.card(cards[0])) is not None:
            # A card on the table is moved from one seat to another.
            holder = self.scenario.stage.holder(self.question.table, card)
            if holder == named[0] and pick.max == 1:
                yield named[1:]

    def _card_picks(
        self, option: Option, rest: Rest, first: bool
    ) -> Iterator[tuple[tuple[int, ...], tuple[CardName, ...]]]:
        pick, names = option.cards, rest.cards
        if pick is None:
            yield (), names
            return
        if not names:
            yield from ((cards, ()) for cards in self._unnamed(option, pick, rest.step, first))
            return
        for count in _counts(pick, len(names)):
            for cards in islice(matchings(names[:count], pick.among, self._is), _MATCHINGS_TRIED):
                yield cards, names[count:]
        # Cards for several picks may be listed in any order.
        for at in range(1, len(names) if pick.min <= 1 else 0):
            if at > 1 and names[at] == names[at - 1]:
                continue
            for cards in matchings(names[at : at + 1], pick.among, self._is):
                yield cards, names[:at] + names[at + 1 :]

    def _unnamed(
        self, option: Option, pick: Pick, step: Step, first: bool
    ) -> Sequence[tuple[int, ...]]:
        real_card = (
            first
            and option.skill is None
            and option.do in self.scenario.card_ids
            and self.question.prompt.kind != "invoke"
            and pick.min == 1
        )
        if not real_card:
            return [self.question.first_cards(pick)]
        names = (step.do,) if step.refused else self._family(step.do)
        printed = [(id_,) for name in names for id_ in pick.among if self._is(CardName(name), id_)]
        # Failing those, the option's cards are printed with other names, and count as this one.
        return printed or [(id_,) for id_ in pick.among if option.do in names]

    def _is(self, name: CardName, card_id: int) -> bool:
        card = self.question.card(card_id)
        stage, table = self.scenario.stage, self.question.table
        return card is not None and name.fits(card, stage.disguise(table, card))


def _needs_targets(step: Step, option: Option) -> bool:
    """Whether a step that names no targets leaves a choice open. A refused one means any."""
    pick = option.targets
    if pick is None or pick.min == 0:
        return False
    return step.targets == () or (not step.refused and pick.min < len(pick.among))


def _takes(option: Option, rest: Rest) -> bool:
    return bool(
        (rest.cards and option.cards is not None)
        or (rest.targets and option.targets is not None)
        or (rest.mode and (option.mode or option.do == rest.mode))
    )


def _counts(pick: Pick, named: int) -> range:
    """How many of the named items this pick might take, the most first."""
    return range(min(pick.max, named), max(pick.min, 1) - 1, -1)


def _target_picks(
    pick: Pick | None, rest: Rest
) -> Iterator[tuple[tuple[Seat, ...], tuple[Seat, ...]]]:
    named = rest.targets
    if pick is None:
        yield (), named
    elif named:
        for count in _counts(pick, len(named)):
            taken = named[:count]
            if len(set(taken)) == count and set(taken) <= set(pick.among):
                yield taken, named[count:]
    else:
        # Several cards for one seat, where the rules ask about each card apart.
        last = (rest.step.targets or ())[-1:]
        again = bool(rest.cards and last and pick.min == 1 and last[0] in pick.among)
        yield (last if again else pick.among[: pick.min]), ()
