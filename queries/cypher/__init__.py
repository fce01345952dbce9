"""Neo4j's read-only Cypher, evaluated directly on the atlas's graph.

parsing     `tokens`, `grammar` and `parser` turn the text into the trees of `syntax`
compiling   `clauses`, `matching`, `projection` and `expressions` turn a tree into functions over rows
meaning     `values`, `operators`, `functions`, `aggregates` and `java` say what Neo4j makes of each value
the graph   `store` fetches and remembers what a query touches; `walking` follows edges
running     `running` has a `worker` process work out the `answers`, within limits of time and memory
"""
