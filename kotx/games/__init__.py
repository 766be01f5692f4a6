"""From options and files to a running game, and from a game to its files."""
