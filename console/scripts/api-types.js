// Writes the API's types from openapi.json. A JSON Schema `number` becomes `Exact`, never a float.

import { writeFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";
import ts from "typescript";

const description = new URL("../../functions/decisis_functions/openapi.json", import.meta.url);
const types = await openapiTS(description, {
  defaultNonNullable: false,
  transform: ({ type }) => (type === "number" ? ts.factory.createTypeReferenceNode("Exact") : undefined),
});
writeFileSync(
  new URL("../src/api/schema.d.ts", import.meta.url),
  `import type { Exact } from "./json";\n${astToString(types)}`,
);
