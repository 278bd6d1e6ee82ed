// Usage: node generate.cjs TOOLS_FOLDER NAME...
// Compiles each NAME.schema.json with Ajv in strict mode, and writes its types to NAME.ts.
const fs = require("node:fs");
const [tools, ...names] = process.argv.slice(2);
const load = require("node:module").createRequire(`${tools}/`);
const Ajv = load("ajv/dist/2020");
const { compile } = load("json-schema-to-typescript");

for (const name of names) {
  const schema = JSON.parse(fs.readFileSync(`${name}.schema.json`));
  new Ajv({ strict: true }).compile(schema);
  compile(schema, name, { format: false }).then((types) => fs.writeFileSync(`${name}.ts`, types));
}
