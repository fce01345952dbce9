"""Neo4j's Cypher on the embedded Ladybug engine.

A query is parsed (`tokens`, `syntax`, `grammar`, `parser`) and written anew in Ladybug's dialect (`clauses`,
`patterns`, `expressions` and what they use), so the engine never sees a word that the translator does not know.
`index` keeps the database file, `engine` runs Ladybug in a process of its own, and `running` joins the three.
"""
