"""Learn the linker's prior and weights."""
