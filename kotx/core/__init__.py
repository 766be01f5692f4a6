"""What every game shares: the agenda, decisions, chance, hooks and saves. It knows no game."""
