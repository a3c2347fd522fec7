"""Made-up generals that try each query, timing and verb of the kit, with nothing but the kit."""

from domain.sanguosha.kit import Pack

pack = Pack("trial", "试作", "Trial", revision=1)
