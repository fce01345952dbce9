"""The user's corrections: what they are, how they are made, and how they find their things again."""
