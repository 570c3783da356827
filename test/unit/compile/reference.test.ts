import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BUILDERS } from "../../../src/compile/builders/registry";
import { definitionsOf, typesOf } from "../../../src/compile/definitions/constraint";
import { body, event, particle } from "../../../src/compile/definitions/entries";
import { scene, variant } from "../../../src/compile/definitions/scene";
import { shapeOf, type Shape } from "../../../src/compile/definitions/shape";
import { grouped } from "../../../src/compile/describe";
import { KINDS } from "../../../src/constraints/registry";
import { JOINT_TYPES } from "../../../src/formats/pwe/joints";
import { LIMITS } from "../../../src/model/limits";
import { remarks } from "./support";

const [reference, jointFiles] = ["scene-reference", "joint-files"].map((name) =>
  readFileSync(`docs/${name}.md`, "utf8"),
);
const keysIn = (shape: Shape): string[] => [...shape.keys].flatMap(([key, inner]) => [key, ...keysIn(inner)]);

test("the reference names every key, type and limit", () => {
  const definitions = [
    scene,
    variant,
    particle,
    body,
    event,
    ...KINDS.map((kind) => definitionsOf(kind).whole),
    ...BUILDERS.map(({ keys }) => keys),
  ];
  const words = [
    ...definitions.flatMap((definition) => keysIn(shapeOf(definition))),
    ...KINDS.flatMap(typesOf),
    ...BUILDERS.map(({ name }) => name),
  ];
  expect(words.filter((word) => !reference.includes(`\`${word}\``))).toEqual([]);
  const { coordinate: _, leastDt, ...counts } = LIMITS;
  expect(reference).toContain(`at least ${leastDt}`);
  expect(Object.values(counts).filter((limit) => !reference.includes(`| ${grouped(limit)} `))).toEqual([]);
  expect(JOINT_TYPES.filter((type) => !jointFiles.includes(`\`${type}\``))).toEqual([]);
});

test("its examples need no remark", () => {
  const fences = [...(reference + jointFiles).matchAll(/```(jsonc|pwe)\r?\n([^`]*)```/g)];
  expect(fences).toHaveLength(7);
  expect(
    fences.flatMap(([, language, text]) => remarks(text, { format: language === "pwe" ? "pwe" : "json" })),
  ).toEqual([]);
});
