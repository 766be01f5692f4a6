"""kotx's games in other frameworks. Each adapter needs its extra."""
