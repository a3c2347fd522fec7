"""What a simulated person chooses ahead, as they could on the page.

The bot that decides for them is asked about prompts that they imagine. It has only its own memory
and the seat's view, so it knows neither the cards to come nor anyone else's.
"""

from random import Random

from msgspec.structs import replace

from domain.kernel.cards import Card
from domain.kernel.prompts import PASS, Option, Pick, Prompt
from domain.match.orders import PRESET, Move, Plan

FAVOURITES = 10
LIKELY_DRAWS = ("slash", "peach", "ex_nihilo")
"""With any equipment for an empty slot, what a plan decides on besides the cards in hand."""
WORTH_KEEPING = ("peach", "dodge", "nullification", "slash", "wine")
_IMAGINED_IDS = 10**6


class Foresight:
    def __init__(self, table, seat, seed):
        self.table, self.seat, self.rng = table, seat, Random(f"{seed} {seat}")
        match = table.match
        self.catalog = match.game.lean_catalog(match.header.setup)
        self.kinds = {card.id: card for card in self.catalog.cards}
        self.offers = {}
        """The latest prompt of each optional skill that came up in the person's own turn."""

    def note(self, prompt):
        is_plain = len(prompt.options) == 2 and not prompt.options[0].cards
        if prompt.kind == "invoke" and is_plain and prompt.on in (None, self.seat):
            self.offers[prompt.wants] = prompt

    def kept_orders(self):
        """Those that they bring to the table, chosen before they know their role."""
        view = self._with(self._view(), role=None)
        left, favourites = [each.id for each in self.catalog.characters], []
        while len(favourites) < FAVOURITES:
            options = tuple(Option("general", mode=each) for each in left)
            answer = self._decide(view, Prompt(self.seat, "general", options, "say.general"))
            favourites.append(left.pop(answer.option))
        return replace(PRESET, save_me=True, skip_no_choice=True, favourites=tuple(favourites))

    def keep(self):
        """The cards in hand and the usual ones, the dearest first."""
        view = self._imagining(WORTH_KEEPING)
        left, dropped = {card.name: card.id for card in self._me(view).hand}, []
        while left:
            option = Option("discard", cards=Pick(tuple(left.values()), 1, 1))
            prompt = Prompt(self.seat, "discard", (option,), "say.hand_limit", amount=1)
            [card] = self._decide(view, prompt).cards
            dropped.append(next(name for name in left if left[name] == card))
            del left[dropped[-1]]
        return tuple(reversed(dropped))

    def plan(self):
        me = self._me(self._view())
        worn = {self.kinds[card.name].kind for card in me.equipment}
        groups = {}
        for name in (*[card.name for card in me.hand], *LIKELY_DRAWS):
            like = self.kinds[name].like or name
            if self.kinds[name].aim != "nobody":
                groups[name] = tuple(x.id for x in self.kinds.values() if like in (x.id, x.like))
        named = {cards: name for name, cards in reversed(groups.items())}
        moves = {name: self._card_move(name, cards) for cards, name in named.items()}
        unworn = [x for x in self.kinds.values() if x.family == "equipment" and x.kind not in worn]
        gear = tuple(kind.id for kind in unworn if kind.id not in moves)
        # The page has one line for them all, so most must be worth wearing.
        worth = [name for name in gear if not self._card_move(name, (name,)).hold]
        if 2 * len(worth) > len(gear):
            moves[worth[0]] = Move(gear)
        skills = [self._skill_move(x) for x in self.offers.values() if x.wants in me.skills]
        return Plan((*skills, *self._in_order(moves)))

    def _card_move(self, name, cards):
        view = self._imagining([name])
        targets = self._wanted(view, Prompt(self.seat, "play", (self._use(view, name), PASS), ""))
        return Move(cards, targets=targets or (), hold=targets is None)

    def _skill_move(self, prompt):
        view, option = self._imagining(()), prompt.options[0]
        if option.targets is not None:
            option = replace(option, targets=replace(option.targets, among=self._others(view)))
        targets = self._wanted(view, replace(prompt, options=(option, PASS)))
        return Move(skill=prompt.wants, targets=targets or (), hold=targets is None)

    def _wanted(self, view, prompt):
        """The targets for which they would take the first option, best first; None for never."""
        option, wanted = prompt.options[0], None
        while not (answer := self._decide(view, replace(prompt, options=(option, PASS)))).option:
            wanted = (*(wanted or ()), *answer.targets)
            if not answer.targets:
                break
            left = tuple(seat for seat in option.targets.among if seat not in wanted)
            # Whatever takes several targets would take the second best too.
            if not left or option.targets.max > 1:
                break
            option = replace(option, targets=replace(option.targets, among=left))
        return wanted

    def _in_order(self, moves):
        """As they would play them, if they had them all."""
        view, left = self._imagining(moves), [name for name in moves if not moves[name].hold]
        ordered = []
        while left:
            options = (*[self._use(view, name) for name in left], PASS)
            index = self._decide(view, Prompt(self.seat, "play", options, "")).option
            ordered.append(moves[left.pop(index % len(left))])
        return (*ordered, *[move for move in moves.values() if move.hold])

    def _use(self, view, name):
        card = next(card for card in self._me(view).hand if card.name == name)
        is_aimed = self.kinds[name].aim == "chosen"
        targets = Pick(self._others(view), 1, 1) if is_aimed else None
        return Option(name, cards=Pick((card.id,), 1, 1), targets=targets)

    def _imagining(self, names):
        """The person's own play phase, at the table as it is now, with these cards in hand too."""
        view = self._view()
        hand = self._me(view).hand
        drawn = [name for name in names if all(card.name != name for card in hand)]
        hand += tuple(Card(x, "club", 7, id=_IMAGINED_IDS + at) for at, x in enumerate(drawn))
        view = replace(view, current=self.seat, in_turn=True, phase="play", processing=())
        return self._with(view, hand=hand, hand_count=len(hand))

    def _with(self, view, **mine):
        seats = [replace(x, **mine) if x.seat == self.seat else x for x in view.seats]
        return replace(view, seats=tuple(seats))

    def _view(self):
        return self.table.match.game.view(self.table.match.state.table, self.seat)

    def _me(self, view):
        return view.seats[self.seat - 1]

    def _others(self, view):
        return tuple(each.seat for each in view.seats if each.alive and each.seat != self.seat)

    def _decide(self, view, prompt):
        bot = self.table.match.runner.bot(self.table.room, self.seat)
        return bot.policy.decide(bot.memory, view, prompt, self.rng)
