# A Neo4j on this computer alone, for `paperatlas push`. See docs/neo4j.md.
services:
  # The image's own NEO4J_AUTH cannot take a password with a slash, so a step of its own sets the first password.
  password:
    image: neo4j:${NEO4J_VERSION:-5.26}
    command:
      - neo4j-admin
      - dbms
      - set-initial-password
      - --
      - ${NEO4J_PASSWORD:?set NEO4J_PASSWORD to at least 8 characters}
    volumes:
      - data:/data

  neo4j:
    image: neo4j:${NEO4J_VERSION:-5.26}
    depends_on:
      password:
        condition: service_completed_successfully
    environment:
      NEO4J_dbms_usage__report_enabled: "false"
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
