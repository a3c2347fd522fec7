"""The horses."""

from domain.sanguosha.kit import Equipment


def _swift(id: str, zh: str, en: str) -> Equipment:
    horse = Equipment(
        id,
        zh,
        en,
        "offensive_horse",
        zh="你到其他角色的距离 -1。",
        en="Everyone else is 1 closer to you when you act on them.",
    )
    horse.distance_to_others(-1)
    return horse


def _wary(id: str, zh: str, en: str) -> Equipment:
    horse = Equipment(
        id,
        zh,
        en,
        "defensive_horse",
        zh="其他角色到你的距离 +1。",
        en="You are 1 farther from everyone who acts on you.",
    )
    horse.distance_from_others(+1)
    return horse


chitu = _swift("chitu", "赤兔", "Red Hare")
dayuan = _swift("dayuan", "大宛", "Ferghana")
zixing = _swift("zixing", "紫骍", "Purple Bay")
dilu = _wary("dilu", "的卢", "Dilu")
jueying = _wary("jueying", "绝影", "Shadowless")
zhuahuang = _wary("zhuahuang", "爪黄飞电", "Gold Hoof")
