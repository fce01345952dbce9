"""Labelling tables, and training the network that reads them."""
