import { describe, expect, test } from "vitest";
import { drain } from "../../../src/base/slices";
import { applySplices } from "../../../src/base/splices";
import { toSceneText } from "../../../src/edits/convert";
import { planEdit } from "../../../src/edits/plan-edit";
import { sceneAtMomentSliced } from "../../../src/edits/scene-at-moment";
import { helpAt, slotAt } from "../../../src/language/completion";
import { Symbols } from "../../../src/language/symbols";
import { EditTrail } from "../../../src/session/edit-trail";
import { Solver } from "../../../src/solver/solver";
import { edited, fixed, JOINT_FILE, read, remarks, sceneWith } from "./support";

const scene = (expected, key = "expect") => sceneWith(key, expected);
const expectationsOf = (text) => read(text).expect.map(({ expectation }) => expectation);

describe("reading", () => {
  test("gives each expectation, and where it is", () => {
    const ranged = { from: 3, to: 9, that: "rope[2].y < 0" };
    const text = scene(["strain < 0.05", ranged]);
    expect(remarks(text)).toEqual([]);
    expect(expectationsOf(text)).toEqual([{ that: "strain < 0.05" }, ranged]);
    expect(read(text).expect.map(({ start, end }) => JSON.parse(text.slice(start, end)))).toEqual([
      "strain < 0.05",
      ranged,
    ]);
  });

  test.each([
    ["1 < 2 && hok.y < 0", "hok: this is ignored: nothing is called hok; did you mean hook?"],
    [
      'id("left hand").x > 0 && rope[7].y < 0',
      "rope[7].y: this is ignored: no rope[7]; there are rope[0] to rope[2]",
    ],
    ["frame > 1 && hook < 2", 'hook < 2: this is ignored: "<" needs a number, not a particle'],
    ["strain = 0", "=: this is ignored: Unexpected"],
    ["strain", '"strain": this is ignored: an expectation is true or false'],
    ["", '"": this is ignored: write one expression'],
    [{ that: "sin(hook.x) > 0" }, "sin(hook.x): this is ignored: there is no function sin"],
    [{ from: 5 }, '{"from":5}: this is ignored: "that" is missing'],
    [{ from: 0, that: "true" }, '0: this is ignored: "from" cannot be 0'],
    [{ from: 5, to: 4, that: "true" }, '4: this is ignored: "to" is 4, which is before "from", 5'],
    [{ form: 5, that: "true" }, '"form": unknown key "form"; did you mean "from"?'],
    [7, '7: this is ignored: an element of "expect" cannot be 7'],
  ])("%j is a warning at its place, and the scene opens", (written, said) => {
    const text = scene([written, "true"]);
    expect(remarks(text)).toEqual([expect.stringContaining(`warning at ${said}`)]);
    expect(expectationsOf(text)).toEqual([null, { that: "true" }]);
  });

  test.each([[scene({ sag: 3 })], [scene("strain < 1")], [scene(["strain < 1"], "expected")]])(
    "a key of another tool's only warns (%#)",
    (text) => {
      expect(remarks(text)).toEqual([expect.stringMatching(/^warning/)]);
      expect(expectationsOf(text)).toEqual([]);
    },
  );

  test("a misspelt name has a quick fix", () => {
    expect(fixed(scene(["1 < 2 && hok.y < 0"]))).toBe(scene(["1 < 2 && hook.y < 0"]));
    expect(fixed(scene(["roep.link[1].error < 1"]))).toBe(scene(["rope.link[1].error < 1"]));
  });
});

describe("in the editor", () => {
  const TEXT = scene([
    'id("left hand").x > hook.x + hook.y',
    { that: "rope[frame % 2].y < rope.link[1].strain" },
  ]);
  const symbols = drain(Symbols.read(TEXT, {}));
  const renamed = (at, id) =>
    applySplices(TEXT, symbols.rename(symbols.at(TEXT.indexOf(at) + 1).symbol, id).splices);

  test("a rename reaches into the expressions, and can start there", () => {
    expect(renamed("hook.y", "peg")).toBe(TEXT.replaceAll("hook", "peg"));
    expect(renamed("rope.link", "cord")).toBe(TEXT.replaceAll("rope", "cord"));
    expect(expectationsOf(renamed('"hook"', "a b"))[0].that).toBe(
      'id("left hand").x > id("a b").x + id("a b").y',
    );
    expect(expectationsOf(renamed('"left hand"', "hand"))[0].that).toBe("hand.x > hook.x + hook.y");
  });

  test("references are the ids inside them", () => {
    const found = symbols.referencesTo(symbols.at(TEXT.indexOf('"rope"') + 1).symbol);
    expect(found.map(({ start, end }) => TEXT.slice(start, end))).toEqual(["rope", "rope.link[1]"]);
  });

  test("completion knows that it is in an expression, and hover knows its words", () => {
    const slot = slotAt(TEXT, "json", TEXT.indexOf("hook.x") + 2);
    expect([slot.expression, TEXT.slice(slot.span.start, slot.span.end)]).toEqual([
      'id("left hand").x > ho',
      "hook",
    ]);
    expect(slotAt(TEXT, "json", TEXT.indexOf("hook") + 2).expression).toBeUndefined();
    expect(slotAt('{ "expect": [{  }] }', "json", 15).offers.map(({ label }) => label)).toEqual([
      "that",
      "from",
      "to",
    ]);
    expect(helpAt(TEXT, "json", TEXT.indexOf("frame") + 1).text).toContain("frames are finished");
  });
});

describe("edits", () => {
  const adding = (expectation) => ({ type: "expect", expectation });

  test("add one, and never the same twice", () => {
    const once = edited(read(scene(undefined)), adding({ that: "strain < 0.05" }));
    const twice = edited(read(once), adding({ that: "strain < 0.05", from: 300 }));
    expect(JSON.parse(twice).expect).toEqual(["strain < 0.05", { from: 300, that: "strain < 0.05" }]);
    for (const same of [
      { that: "strain<0.05", from: 1 },
      { that: "strain < 0.05", from: 300 },
    ])
      expect(edited(read(twice), adding(same))).toBe(twice);
  });

  test.each([
    [read(scene([])), "hok.y < 0", "nothing is called hok"],
    [read(scene({ theirs: 1 })), "strain < 1", "not a list"],
    [read(JOINT_FILE, { format: "pwe" }), "strain < 1", "joint file"],
  ])("refuse what would not be judged, or would lose text (%#)", (given, that, reason) => {
    expect(planEdit(given, adding({ that })).refusal).toContain(reason);
  });

  test("one that is added after an edit from the view stays", () => {
    const trail = new EditTrail();
    const make = (text, edit) =>
      applySplices(text, drain(trail.follow(read(text), planEdit(read(text), edit).splices)));
    const solver = (passes) => ({ type: "solver", set: { passes } });
    const text = [solver(3), adding({ that: "strain < 1" }), solver(8)].reduce(make, scene([]));
    expect(expectationsOf(text)).toEqual([{ that: "strain < 1" }]);
  });

  test("a deleted item takes its expectations along", () => {
    const text = scene([{ that: "hook.y < 0", from: 2 }, "strain < 1", "hook.x > 0"]);
    expect(
      JSON.parse(edited(read(text), { type: "delete", item: { sort: "node", index: 3 } })).expect,
    ).toEqual(["strain < 1"]);
  });

  test("a conversion keeps them, and a saved moment counts their frames from there", () => {
    const that = "rope[2].y < 1";
    const given = read(
      scene([that, { to: 10, that }, { from: 5, to: 30, that }, { from: 25, that }, "unsound <"]),
    );
    expect(toSceneText(given)).toBe(given.text);
    const { system, life } = new Solver(given.model);
    const saved = drain(sceneAtMomentSliced(given, { ...system, life, frame: 10 }));
    expect(JSON.parse(saved).expect).toEqual([that, { to: 20, that }, { from: 15, that }, "unsound <"]);
  });
});
