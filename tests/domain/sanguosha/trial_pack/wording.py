"""No player reads this pack, so one English text serves for both languages."""


def skill(general, id, text, *traits):
    return general.skill(id, id, id, *traits, zh=text, en=text)


def twice(text):
    return text, text
