"""`kotx play`: the command, its prompts, and the pictures of each game."""
