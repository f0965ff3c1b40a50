"""Typed settings, and the plan of work that they describe."""
