"""The training loop that both branches share."""
