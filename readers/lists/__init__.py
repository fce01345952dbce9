"""Lists of abstracts in plain text or Markdown."""
