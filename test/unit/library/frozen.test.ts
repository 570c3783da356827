import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { readScene } from "../../../src/compile/read-scene";
import { loadScene } from "../../../src/entries/library";
import { formatOf } from "../../../src/formats/registry";

const FOLDER = "test/frozen/scenes";
const FRAMES = 30;
const read = (name) => readFileSync(`${FOLDER}/${name}`, "utf8");
const names = readdirSync(FOLDER).filter((name) => /\.(scene\.json|pwe)$/.test(name));
const files = { "sheet.obj": read("sheet.obj") };
const modelOf = (name) =>
  readScene(read(name), { format: formatOf(name), files: new Map(Object.entries(files)) }).scene.model;

it.each(names)("%s gives its result of version 1, to the bit", (name) => {
  const { world, solver } = modelOf(name);
  const simulation = loadScene(read(name), { format: formatOf(name), files });
  simulation.step(world ? FRAMES : solver.passes);
  // Keys may be added. JSON keeps every bit of a number but the sign of zero.
  const printed = JSON.parse(JSON.stringify(simulation.state()));
  expect(printed).toMatchObject(JSON.parse(read(`${name}.result.json`)));
});
