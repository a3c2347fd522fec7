"""张飞."""

from domain.identity.verbs import General, Text

zhangfei = General("zhangfei", "张飞", "Zhang Fei", "shu", hp=4)

zhangfei.skill(
    "paoxiao",
    "咆哮",
    "Roar",
    Text(
        "锁定技。出牌阶段使用【杀】不限张数。",
        "Compulsory. There is no limit to the Slashes in your play phase.",
    ),
    unlimited_slashes=True,
)
