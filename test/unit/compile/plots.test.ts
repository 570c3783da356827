import { expect, test } from "vitest";
import { drain } from "../../../src/base/slices";
import { applySplices } from "../../../src/base/splices";
import { readScene } from "../../../src/compile/read-scene";
import { planEdit } from "../../../src/edits/plan-edit";
import { sceneAtMomentSliced } from "../../../src/edits/scene-at-moment";
import { helpAt, slotAt } from "../../../src/language/completion";
import { Symbols } from "../../../src/language/symbols";
import { Solver } from "../../../src/solver/solver";
import { edited, read, sceneWith } from "./support";

const scene = (plots, key = "plots") => sceneWith(key, plots);
const plotsIn = (text) => JSON.parse(text).plots;
const HAND = { sort: "node", index: 4 };

test("a plot is an expression, with a title or as its own", () => {
  expect(read(scene(["rope.link[0].force", { title: "Sag", y: "-rope[2].y" }, "hook.y < 0"])).plots).toEqual([
    { title: "rope.link[0].force", y: "rope.link[0].force", place: 0 },
    { title: "Sag", y: "-rope[2].y", place: 1 },
    { title: "hook.y < 0", y: "hook.y < 0", place: 2 },
  ]);
});

test.each([
  ["1 + hok.y", "hok", "did you mean hook?"],
  [{ y: "rope[3].y" }, "rope[3].y", "there are rope[0] to rope[2]"],
  ["hook.position", '"hook.position"', "needs a number, not a vector"],
  [{ y: "time", title: 4 }, "4", "ignored"],
  [{ title: "Sag" }, expect.anything(), '"y"'],
  [7, "7", "ignored"],
])("%j is left out with a warning at its mistake, and the next is kept", (plot, place, words) => {
  const text = scene([plot, "energy"]);
  const { scene: given, diagnostics } = readScene(text);
  expect(given.plots).toEqual([{ title: "energy", y: "energy", place: 1 }]);
  expect(
    diagnostics.map(({ severity, start, end, message }) => [severity, text.slice(start, end), message]),
  ).toEqual([["warning", place, expect.stringContaining(words)]]);
});

test.each([scene(true), scene({ theirs: 1 }), scene(["energy"], "plot"), scene(Array(17).fill("time"))])(
  "what does not fit is one warning, and the scene opens (%#)",
  (text) => {
    const { scene: given, diagnostics } = readScene(text);
    expect([given.model.nodes.count, diagnostics.map(({ severity }) => severity)]).toEqual([5, ["warning"]]);
  },
);

test("completion, hover and renames reach into plots", () => {
  const text = scene(["kinetic + hook.y", { y: "rope[2].y - hook.y" }]);
  expect(slotAt(text, "json", text.indexOf("rope[2]") + 2).expression).toBe("ro");
  expect(slotAt('{ "plots": [{  }] }', "json", 14).offers.map(({ label }) => label)).toEqual(["y", "title"]);
  expect(helpAt(text, "json", text.indexOf("kinetic") + 1).text).toContain("energy of motion");
  const symbols = drain(Symbols.read(text, {}));
  const { splices } = symbols.rename(symbols.at(text.indexOf("hook") + 1).symbol, "peg");
  expect(plotsIn(applySplices(text, splices))).toEqual(["kinetic + peg.y", { y: "rope[2].y - peg.y" }]);
});

test("an item's plot is added once, and removing it gives the text back", () => {
  const add = { type: "addPlot", item: HAND, property: "y" };
  const text = edited(read(scene(undefined)), add);
  expect(plotsIn(text)).toEqual(['id("left hand").y']);
  expect(planEdit(read(text), add).refusal).toContain("already plotted");
  expect(edited(read(text), { type: "removePlot", place: 0 })).toBe(scene(undefined));
  expect(planEdit(read(scene({ theirs: 1 })), add).refusal).toContain("not a list");
});

test("a deleted item takes its plots along, and a saved moment keeps them", () => {
  const plots = [{ y: 'id("left hand").y' }, "rope.link[1].force"];
  const given = read(scene(plots));
  expect(plotsIn(edited(given, { type: "delete", item: HAND }))).toEqual(["rope.link[1].force"]);
  const { system, life } = new Solver(given.model);
  expect(read(drain(sceneAtMomentSliced(given, { ...system, life, frame: 0 }))).plots).toEqual(given.plots);
});
