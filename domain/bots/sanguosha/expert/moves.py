"""An answer in terms that hold in any world: by what is printed on its cards, not by their ids."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from domain.kernel.cards import Card, Labels, Seat, face
from domain.kernel.prompts import Answer, Option, Pick, Prompt


class Move(NamedTuple):
    option: tuple[object, ...]
    cards: tuple[Card | int, ...]
    """Faces, or the handles of unseen cards."""
    targets: tuple[Seat, ...]

    @classmethod
    def of(cls, prompt: Prompt, answer: Answer, in_sight: Iterable[Card]) -> Self:
        faces = {card.id: card for card in (*in_sight, *prompt.shown)} if answer.cards else {}
        cards = tuple([face(faces[x]) if x in faces else x for x in answer.cards])
        return cls(_identity(prompt.options[answer.option]), cards, answer.targets)

    def answering(self, prompt: Prompt, labels: Labels) -> Answer | None:
        """None if this world's prompt does not allow it. `labels` are a rollout's."""
        for index, option in enumerate(prompt.options):
            if _identity(option) == self.option and fits(option.targets, self.targets):
                cards = self._ids(option.cards.among if option.cards else (), labels)
                if len(cards) == len(self.cards) and fits(option.cards, cards):
                    return Answer(prompt.id, index, cards, self.targets)
        return None

    def _ids(self, among: tuple[int, ...], labels: Labels) -> tuple[int, ...]:
        ids: list[int] = []
        for wanted in self.cards:
            for offered in among:
                card = offered if offered < 0 else face(labels.cards[offered])
                if card == wanted and offered not in ids:
                    ids.append(offered)
                    break
        return tuple(ids)


def fits(pick: Pick | None, picked: tuple[int, ...]) -> bool:
    if pick is None:
        return not picked
    return pick.min <= len(picked) <= pick.max and all(x in pick.among for x in picked)


def _identity(option: Option) -> tuple[object, ...]:
    return option.do, option.skill, option.mode, option.character
