"""Restoring native script from romanized text."""
