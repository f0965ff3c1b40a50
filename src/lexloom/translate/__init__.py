"""Translation from linguistic factors."""
