"""Neo4j and other servers that speak Bolt: connecting, reading, and pushing an atlas."""
