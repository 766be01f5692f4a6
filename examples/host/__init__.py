"""Somebody else's King of Tokyo engine, and the glue that gives it the King Kong pack."""
