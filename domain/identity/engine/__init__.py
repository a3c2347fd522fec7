"""The procedures of the game. Cards and skills reach them through `domain.identity.verbs`."""
