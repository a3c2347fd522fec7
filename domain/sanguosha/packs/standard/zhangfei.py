"""张飞."""

from domain.sanguosha.kit import UNLIMITED, General

zhangfei = General("zhangfei", "张飞", "Zhang Fei", "shu", hp=4)

paoxiao = zhangfei.skill(
    "paoxiao",
    "咆哮",
    "Roar",
    "compulsory",
    zh="出牌阶段使用【杀】不限张数。",
    en="There is no limit to the Slashes in your play phase.",
)
paoxiao.slash_limit(UNLIMITED)
