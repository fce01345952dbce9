"""Labels, and the code that trains, exports and calibrates the extractor. Not shipped."""
