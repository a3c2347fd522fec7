"""What every game shares: prompts, the script runner, randomness and the secrets filter."""
