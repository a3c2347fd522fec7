"""A pack to copy: two made-up generals and a card."""

from domain.sanguosha.kit import Pack

pack = Pack("example", "示例", "Example", revision=1, deck="rations ♥6 ♣9 ♦3")
