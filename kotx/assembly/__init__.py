"""Assembling a game from its options, files and plugins, and storing it."""
