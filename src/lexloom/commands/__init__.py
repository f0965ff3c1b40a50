"""The subcommands of lexloom, each imported only when it runs."""
