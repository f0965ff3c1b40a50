"""Fetching, reading, filtering and splitting text."""
