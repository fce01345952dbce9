# A Neo4j on this computer alone, for `paperatlas push` and for the tests. See docs/neo4j.md.
services:
  neo4j:
    image: neo4j:${NEO4J_VERSION:-5.26}
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD to at least 8 characters}
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - data:/data
    healthcheck:
      test: wget --quiet --output-document=/dev/null http://localhost:7474
      interval: 3s
      retries: 40

volumes:
  data:
