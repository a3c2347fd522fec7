"""The strong bot: it infers roles, remembers cards and weighs each option."""
