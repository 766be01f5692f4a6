"""What every game shares: the agenda, decisions, chance and hooks. It knows no game."""
