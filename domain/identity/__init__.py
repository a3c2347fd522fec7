"""Released names. What they stand for is in `domain.sanguosha`."""
