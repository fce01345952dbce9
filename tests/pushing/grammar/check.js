// Reads a JSON list of statements. Prints what Neo4j's parser and semantic analysis object to in each.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const { allCypherVersions, isNotParamError, lintCypherQuery, testData } = createRequire(import.meta.url)(
  "@neo4j-cypher/language-support",
);
const { functions, procedures } = testData.mockSchema; // Neo4j's built-in ones

const objections = (statement) =>
  allCypherVersions.flatMap((defaultLanguage) =>
    lintCypherQuery(statement, { defaultLanguage, functions, procedures })
      .diagnostics.filter(isNotParamError)
      .filter(({ message }) => !/cartesian product/i.test(message)) // a hint on speed
      .map(({ message }) => `${defaultLanguage}: ${message}`),
  );

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(objections)));
