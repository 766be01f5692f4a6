"""The data files that ship with kotx."""
