"""What the numbers of a table mean: each result with its method, benchmark, metric and settings."""
