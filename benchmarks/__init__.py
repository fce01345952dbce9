"""Measurements of accuracy and speed. Not shipped."""
