"""What databases, reference managers and APIs export: many records to a file."""
