<?xml version="1.0" encoding="UTF-8"?>
<!-- The Neo4j Community server that the tests start. It is GPL, so it is fetched and never shipped. See docs/neo4j.md. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>paperatlas</groupId>
  <artifactId>test-server</artifactId>
  <version>0</version>
  <packaging>pom</packaging>
  <properties>
    <neo4j.version>5.26.30</neo4j.version>
  </properties>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId>
      <artifactId>neo4j</artifactId>
      <version>${neo4j.version}</version>
    </dependency>
    <dependency>
      <groupId>org.neo4j</groupId>
      <artifactId>cypher-shell</artifactId>
      <version>${neo4j.version}</version>
    </dependency>
  </dependencies>
  <build>
    <defaultGoal>dependency:copy-dependencies</defaultGoal>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <configuration>
          <outputDirectory>${project.basedir}/jars</outputDirectory>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
