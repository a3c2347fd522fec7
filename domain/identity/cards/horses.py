"""The horses."""

from domain.identity.verbs import Text, equipment

_SWIFT = Text("你到其他角色的距离 -1。", "Everyone else is 1 closer to you when you act on them.")
_WARY = Text("其他角色到你的距离 +1。", "You are 1 farther from everyone who acts on you.")

equipment("chitu", "赤兔", "Red Hare", _SWIFT, "offensive_horse", closer=1)
equipment("dayuan", "大宛", "Ferghana", _SWIFT, "offensive_horse", closer=1)
equipment("zixing", "紫骍", "Purple Bay", _SWIFT, "offensive_horse", closer=1)
equipment("dilu", "的卢", "Dilu", _WARY, "defensive_horse", farther=1)
equipment("jueying", "绝影", "Shadowless", _WARY, "defensive_horse", farther=1)
equipment("zhuahuang", "爪黄飞电", "Gold Hoof", _WARY, "defensive_horse", farther=1)
equipment("hualiu", "骅骝", "Hualiu", _WARY, "defensive_horse", farther=1)
