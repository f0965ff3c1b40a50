"""Learning a language file from examples."""
