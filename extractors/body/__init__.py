"""The facts of a whole paper's running text."""
