import { expect, test } from "vitest";
import { BUILDERS } from "../../../src/compile/builders/registry";
import { KINDS } from "../../../src/constraints/registry";
import { sceneJsonSchema } from "../../../src/language/json-schema";

const schema: any = JSON.parse(JSON.stringify(sceneJsonSchema()));
const keysOf = (definition: string, type: string) =>
  Object.keys(
    schema.definitions[definition].allOf.find((branch: any) => branch.if.properties.type.const === type).then
      .properties,
  );

/** Every key of every `properties`, but for those of conditions. */
function* properties(node: any, path = ""): Generator<[string, any]> {
  for (const [key, inner] of Object.entries<any>(node)) {
    if (key === "if" || key === "default" || typeof inner !== "object") continue;
    if (key === "properties")
      yield* Object.entries<any>(inner).map(([name, property]): [string, any] => [
        `${path}/${name}`,
        property,
      ]);
    yield* properties(inner, `${path}/${key}`);
  }
}

test("every key has help", () => {
  const all = [...properties(schema)];
  expect(all.length).toBeGreaterThan(200);
  expect(all.filter(([, property]) => !property.markdownDescription).map(([path]) => path)).toEqual([]);
});

test("each type offers its own keys", () => {
  for (const { name, keys } of KINDS)
    expect(keysOf("constraint", name)).toEqual(expect.arrayContaining(Object.keys(keys.shape)));
  for (const { name, keys } of BUILDERS)
    expect(["type", ...keysOf("builder", name)]).toEqual(Object.keys(keys.shape));
  expect(keysOf("constraint", "rod")).not.toContain("dampingMode");
  expect(keysOf("link", "spring")).not.toContain("a");
});
