"""The expansions that ship with kotx. Each is a package as anyone could write it.

A package here has an `expansion.toml`, its plugins in `PLUGINS`, and the modules that define its
cards' behaviours in `MODULES`.
"""
