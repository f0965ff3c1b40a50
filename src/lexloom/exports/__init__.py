"""One field of a CSV, TSV or JSON Lines export, changed without touching the rest."""
