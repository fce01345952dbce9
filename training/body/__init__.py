"""Train the two small models that read a paper's body: the chooser of excerpts and the judge of roles."""
