"""Exact odds under best rerolling."""
