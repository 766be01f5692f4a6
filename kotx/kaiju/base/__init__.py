"""The monster game without its cards: the table, hooks, dice, gains, losses and the turn."""
