"""The packs on offer, checked against each other and bound into one book and one catalog."""

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from domain.kernel.game import CardKind, Catalog, Character, OfferedPack, PackRecord, SkillKind
from domain.kernel.texts import Text, Texts, unknown_slots
from domain.sanguosha.declaring.cards import CardType, Equipment
from domain.sanguosha.declaring.general import General
from domain.sanguosha.declaring.kept import KeptMark, KeptPile
from domain.sanguosha.declaring.pack import Pack
from domain.sanguosha.declaring.skills import Skill
from domain.sanguosha.declaring.worded import Worded
from domain.sanguosha.engine.book import KINGDOMS, UNALIGNED, Book, GeneralRule
from domain.sanguosha.engine.card_rules import CardRule
from domain.sanguosha.engine.engine import Engine
from domain.sanguosha.engine.mode import Mode
from domain.sanguosha.packs import FIRST_RELEASE

WordedT = TypeVar("WordedT", bound=Worded)


class Library:
    def __init__(
        self,
        built_in: Sequence[Pack],
        installed: Iterable[Pack],
        words: Texts,
        modes: Sequence[Mode[Engine]],
    ) -> None:
        """`words` are the engine's. Raises `BadPack`."""
        self.built_in = tuple(pack.id for pack in built_in)
        packs = [*built_in, *sorted(installed, key=lambda pack: pack.id)]
        self.packs = _claimed("pack", [(pack, pack) for pack in packs])
        generals = _claimed("general", [(pack, x) for pack in packs for x in pack.generals])
        named = _claimed("card or skill", [(pack, x) for pack in packs for x in _named(pack)])
        cards = {x.id: x.rule for pack in packs for x in pack.cards}
        for card in named.values():
            if isinstance(card, CardType) and card.like is not None:
                _check_known(card, "card", [card.like], cards)
                cards[card.id] = card.as_one_of(cards[card.like])
        of_modes = [skill for mode in modes for skill in mode.skills]
        self.book = Book(
            {id: general.rule for id, general in generals.items()},
            {x.id: x.ability for x in (*named.values(), *of_modes) if isinstance(x, Skill)},
            cards,
            {pack.id: pack.deck for pack in packs},
            FIRST_RELEASE,
        )
        kept = {id: x for pack in packs for each in _worded(pack) for id, x in each.kept.items()}
        self.piles = {id: x for id, x in kept.items() if isinstance(x, KeptPile)}
        self.marks = {id: x for id, x in kept.items() if isinstance(x, KeptMark)}
        for pack in packs:
            self._check_references(pack)
        self._catalogs = {pack.id: self._catalog_of(pack) for pack in packs}
        _check_texts(
            packs, {key: x for y in (*map(_texts_of, modes), words) for key, x in y.items()}
        )
        self._usual = _joined(
            [Catalog(words, (), ()), *map(self._catalogs.__getitem__, self.built_in)]
        )
        self._built_in_names = _declared_in(self._usual) | {skill.id for skill in of_modes}
        self.catalog = self.catalog_for(map(self.record, self.packs))

    def record(self, pack_id: str) -> PackRecord:
        pack = self.packs[pack_id]
        catalog = None if pack_id in self.built_in else self._catalogs[pack_id]
        return PackRecord(pack_id, pack.revision, _general_ids(pack), len(pack.deck), catalog)

    def offer(self, pack_id: str) -> OfferedPack:
        pack = self.packs[pack_id]
        return OfferedPack(pack_id, _general_ids(pack), pack.strongest, pack.folders)

    def lacks(self, records: Iterable[PackRecord]) -> PackRecord | None:
        for record in records:
            pack = self.packs.get(record.id)
            if (
                pack is None
                or not self._has_all_of(record.catalog)
                or pack.revision < record.revision
                or len(pack.deck) < record.cards
                or not self.book.generals.keys() >= set(record.characters)
            ):
                return record
        return None

    def _has_all_of(self, catalog: Catalog | None) -> bool:
        if catalog is None:
            return True
        # A later release may have taken one of its ids, for other rules.
        if not self._built_in_names.isdisjoint(_declared_in(catalog)):
            return False
        skills = {skill for each in catalog.characters for skill in (*each.skills, *each.gains)}
        cards = {card.id for card in catalog.cards}
        return skills <= self.book.abilities.keys() and cards <= self.book.cards.keys()

    def catalog_for(self, records: Iterable[PackRecord]) -> Catalog:
        """The built-in packs and these. A record supplies whatever is no longer installed."""
        further = [
            catalog
            for record in records
            if record.id not in self.built_in
            for catalog in (self._catalogs.get(record.id), record.catalog)
            if catalog is not None
        ]
        return _joined([self._usual, *further]) if further else self._usual

    def in_mode(self, mode: Mode[Engine], catalog: Catalog) -> Catalog:
        """With the mode's words, roles and skills, and its generals as they are in it."""
        characters = []
        for each in catalog.characters:
            general = GeneralRule(each.id, "", each.hp, "", each.skills)
            # A pack that is missing cannot be asked.
            if not self.book.abilities.keys() >= set(each.skills):
                characters.append(each)
            elif mode.admits(self.book, general):
                skills = mode.skills_for(self.book, general, mode.roles[0])
                characters.append(replace(each, skills=skills))
        return Catalog(
            {**catalog.texts, **_texts_of(mode)},
            tuple(characters),
            catalog.cards,
            mode.roles,
            (*catalog.skills, *map(_skill_kind, mode.skills)),
        )

    def lean(self, catalog: Catalog, records: Sequence[PackRecord]) -> Catalog:
        """Only these packs' generals, and the words of whoever lends them a skill."""
        playing = {id for record in records for id in record.characters}
        characters = tuple(x for x in catalog.characters if x.id in playing)
        # Nothing holds an installed pack to declaring all that its code borrows.
        if any(record.id not in self.built_in for record in records):
            return replace(catalog, characters=characters)
        packs = [self.packs[id] for id in self.built_in]
        generals = [general for pack in packs for general in pack.generals]
        owners = {skill.id: general for general in generals for skill in general.declared}
        needed = [general for general in generals if general.id in playing]
        for general in needed:
            lenders = {owners.get(id) for id in (*general.rule.skills, *general.can_gain)}
            needed += [x for x in generals if x in lenders and x not in needed]
        spare = _keys(generals) - _keys(needed)
        spare -= {key for pack in packs for x in (pack, *pack.cards) for key in x.texts}
        # A table may ban any general, and names them.
        spare -= {f"character.{general.id}" for general in generals}
        return replace(
            catalog,
            texts={key: text for key, text in catalog.texts.items() if key not in spare},
            characters=characters,
            skills=tuple(x for x in catalog.skills if f"name.{x.id}" not in spare),
        )

    def _check_references(self, pack: Pack) -> None:
        """A table may choose an installed pack without any other, so it leans on none."""
        book, usable = self.book, [pack, *map(self.packs.__getitem__, self.built_in)]
        cards = {card.id for each in usable for card in each.cards}
        skills = {x.id for each in usable for general in each.generals for x in general.declared}
        _check_known(pack, "card", [card.name for card in pack.deck], cards)
        _check_known(pack, "general", pack.also, {x.id for each in usable for x in each.generals})
        if strangers := set(pack.strongest).difference(_general_ids(pack)):
            raise pack.origin.mistake(f"{min(strangers)!r} is not among the generals of {pack.id}")
        for general in pack.generals:
            _check_known(general, "skill", general.rule.skills, skills | cards & {*book.abilities})
        for each in _named(pack):
            if isinstance(each, CardType):
                _check_known(each, "card", filter(None, [each.like]), cards)
                continue
            for source in each.ability.sources:
                if isinstance(source.makes, tuple):
                    _check_known(each, "card", source.makes, cards)
        for card in pack.cards:
            rule = book.cards[card.id]
            if rule.type != "equipment" and rule.aim != "nobody":
                step = "judged" if rule.kind == "delayed" else "effect"
                if getattr(rule, step) is None:
                    raise card.origin.mistake(f"{card.id} needs a function under @{card.id}.{step}")

    def _catalog_of(self, pack: Pack) -> Catalog:
        order = list(dict.fromkeys(card.name for card in pack.deck))
        cards = [
            _card_kind(x, self.book.cards[x.id], pack)
            for x in sorted(pack.cards, key=lambda card: [*order, card.id].index(card.id))
        ]
        characters = [
            Character(
                x.id,
                x.rule.hp,
                x.rule.skills,
                x.rule.kingdom,
                x.rule.gender,
                pack.id,
                tuple(x.can_gain),
            )
            for x in sorted(pack.generals, key=lambda general: general.id)
        ]
        skills = [
            _skill_kind(x) for x in _named(pack) if isinstance(x, Skill) and x.id == x.ability.id
        ]
        texts = {key: text for each in _worded(pack) for key, text in each.texts.items()}
        return Catalog(texts, tuple(characters), tuple(cards), skills=tuple(skills))


def _texts_of(mode: Mode[Engine]) -> Texts:
    return {key: x for each in (mode, *mode.skills) for key, x in each.texts.items()}


def _general_ids(pack: Pack) -> tuple[str, ...]:
    return tuple(sorted({*pack.also, *[general.id for general in pack.generals]}))


def _declared_in(catalog: Catalog) -> set[str]:
    return {each.id for each in catalog.cards} | {each.id for each in catalog.skills}


def _named(pack: Pack) -> Iterator[Skill | CardType]:
    return _with_effects([*pack.cards, *[x for each in pack.generals for x in each.declared]])


def _with_effects(named: Iterable[Skill | CardType]) -> Iterator[Skill | CardType]:
    for each in named:
        yield each
        yield from each.effects if isinstance(each, Skill) else ()


def _keys(generals: Iterable[General]) -> set[str]:
    """Of their texts and their skills'."""
    return {key for x in generals for each in (x, *_with_effects(x.declared)) for key in each.texts}


def _worded(pack: Pack) -> tuple[Worded, ...]:
    return pack, *pack.generals, *_named(pack)


def _claimed(what: str, claims: Iterable[tuple[Pack, WordedT]]) -> dict[str, WordedT]:
    owners: dict[str, tuple[Pack, WordedT]] = {}
    for pack, each in claims:
        if each.id in owners:
            other, first = owners[each.id]
            raise each.origin.mistake(
                f"the pack {pack.id!r} claims the {what} id {each.id!r}, "
                f"which the pack {other.id!r} has ({first.origin})"
            )
        owners[each.id] = pack, each
    return {id: each for id, (_, each) in owners.items()}


def _check_known(by: Worded, what: str, ids: Iterable[str], known: Container[str]) -> None:
    for id in ids:
        if id not in known:
            raise by.origin.mistake(
                f"{by.id} names the {what} {id!r}, which neither its own pack "
                "nor a built-in one declares"
            )


def _check_texts(packs: Iterable[Pack], words: Texts) -> None:
    texts = {key: (text, "the game itself") for key, text in words.items()}
    for pack in packs:
        for each in _worded(pack):
            for key, text in each.texts.items():
                first, owner = texts.setdefault(key, (text, f"the pack {pack.id!r}"))
                if first != text:
                    message = f"the pack {pack.id!r} claims the text {key!r}, which {owner} has"
                    raise each.origin.mistake(message)


def _card_kind(card: CardType | Equipment, rule: CardRule, pack: Pack) -> CardKind:
    return CardKind(
        card.id,
        rule.kind,
        card.reach if isinstance(card, Equipment) else 0,
        pack.id,
        rule.type,
        card.advice,
        like=None if rule.family == card.id else rule.family,
        aim=rule.aim if isinstance(rule.aim, str) else None,
        damage=rule.threat,
        nature=None if rule.nature == "normal" else rule.nature,
    )


def _skill_kind(skill: Skill) -> SkillKind:
    ability = skill.ability
    by_subject = {each.subject_decides for each in ability.triggers if each.manner == "may"}
    shape = {
        "optional": False in by_subject or skill.asks_owner,
        "action": ability.actions,
        "converts": ability.sources,
        "sealed": any(source.sealed for source in ability.sources),
    }
    return SkillKind(
        skill.id,
        (*ability.traits, *filter(shape.get, shape)),
        skill.advice,
        keeps=tuple(id for id in skill.kept if id != skill.id),
        asks_others=(*skill.polls, *[skill.id] * (True in by_subject)),
    )


def _joined(catalogs: Sequence[Catalog]) -> Catalog:
    """The first to have an id or a key keeps it. The later ones may come from any file."""
    texts: dict[str, Text] = {}
    characters: dict[str, Character] = {}
    cards: dict[str, CardKind] = {}
    skills: dict[str, SkillKind] = {}
    for catalog in catalogs:
        for key, text in catalog.texts.items():
            if key not in texts and (catalog is catalogs[0] or not unknown_slots(text)):
                texts[key] = text
        characters |= {x.id: x for x in catalog.characters if x.id not in characters}
        cards |= {x.id: x for x in catalog.cards if x.id not in cards}
        skills |= {x.id: x for x in catalog.skills if x.id not in skills}
    kingdoms: list[str | None] = [*KINGDOMS, UNALIGNED]
    listed = sorted(characters.values(), key=lambda x: [*kingdoms, x.faction].index(x.faction))
    return Catalog(texts, tuple(listed), tuple(cards.values()), skills=tuple(skills.values()))
