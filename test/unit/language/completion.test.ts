import { expect, test } from "vitest";
import { readScene } from "../../../src/compile/read-scene";
import { KNOWN } from "../../../src/formats/pwe/parser";
import { PWE_HELP } from "../../../src/formats/pwe/vocabulary";
import { helpAt, slotAt } from "../../../src/language/completion";

/** `|` marks the cursor. */
const split = (marked: string) =>
  [marked.replace("|", ""), /^[{"]/.test(marked) ? "json" : "pwe", marked.indexOf("|")] as const;
const labels = (marked: string) => slotAt(...split(marked))?.offers.map(({ label }) => label);

function accept(marked: string, wanted: string) {
  const [text] = split(marked);
  const { span, offers, commaAt } = slotAt(...split(marked))!;
  const done =
    text.slice(0, span.start) + offers.find(({ label }) => label === wanted)!.snippet + text.slice(span.end);
  return commaAt === undefined ? done : `${done.slice(0, commaAt)},${done.slice(commaAt)}`;
}

test.each([
  ['{ "solver": { "pa|" } }', "passes", '{ "solver": { "passes": ${1:8} } }'],
  ['{ "solver": { pa| "seed": 1 } }', "passes", '{ "solver": { "passes": ${1:8}, "seed": 1 } }'],
  ['{ "solver": { "seed": 1 // why\n | } }', "method", '{ "solver": { "seed": 1, // why\n "method": $1 } }'],
  ['{ "solver": { "pas|ses": 3 } }', "passes", '{ "solver": { "passes": 3 } }'],
  ['{ "solver": { "method": "j|" } }', '"jacobi"', '{ "solver": { "method": "jacobi" } }'],
  ['{ "Points": [{|}] }', "position", '{ "Points": [{"position": [${1:0}, ${2:0}]}] }'],
  ['{ "particles": [{ "pinned":|', "true", '{ "particles": [{ "pinned":true'],
  ['{ "compare": [{ "world": { | } }] }', "drag", '{ "compare": [{ "world": { "drag": ${1:0} } }] }'],
  ['{ "world": { "collisions": | } }', '"all"', '{ "world": { "collisions": "all" } }'],
  ['{ "solver": { "contactOrder": | } }', '"first"', '{ "solver": { "contactOrder": "first" } }'],
  ["world { entity a { mass = 1 dy| } }", "dynamic", "world { entity a { mass = 1 dynamic = $1 } }"],
  ["world { title = x\n en| }", "entity", "world { title = x\n entity ${1:name} { $0 } }"],
  ["systems { joint { type = s|l; } }", "slider", "systems { joint { type = slider; } }"],
])("%j completes to %s", (marked, label, result) => {
  expect(accept(marked, label)).toBe(result);
});

test("keys are those of the type, wherever it stands, less those that are written", () => {
  const spring = labels('{ "constraints": [{ |, "Type": "Spring", "restLength": 1 }] }');
  expect(spring).toContain("dampingMode");
  for (const key of ["compliance", "type", "length"]) expect(spring).not.toContain(key);
  expect(labels('{ "constraints": [{ "type": "spring" }, { | }] }')).toContain("compliance");
  expect(labels('{ "builders": [{ | }] }')).toEqual(["type"]);
  expect(labels('{ "builders": [{ "type": "softCube", "link": { | } }] }')).toContain("compliance");
});

test.each([
  ['{ "constraints": [{ "type": "|" }] }', '"angle" "rod" "hinge"'],
  ['{ "constraints": [{ | }] }', "minLength maxLength collides"],
  ['{ "constraints": [{ "type": "angle", | }] }', "particles angle limit compliance"],
  ['{ "constraints": [{ "type": "hinge", "motor": { | } }] }', "speed maxForce"],
  ['{ "constraints": [{ "type": "slider", "motor": { | } }] }', "speed maxForce"],
  ['{ "builders": [{ "type": "chain", | }] }', "bend friction restitution group"],
  ['{ "builders": [{ "type": "chain", "bend": | }] }', "true"],
  ['{ "builders": [{ "type": "chain", "bend": { | } }] }', "angle limit stiffness compliance"],
  ['{ "builders": [{ "type": "chain", "link": { | } }] }', "maxLength collides"],
  ['{ "bodies": [{ "shape": { | } }] }', "capsule"],
  ['{ "dimension": 2, "bodies": [{ "shape": { | } }] }', "capsule"],
  ['{ "particles": [{ | }] }', "friction restitution group"],
  ['{ "events": [{ | }] }', "oscillate amplitude period phase dt frames"],
])("%s offers %s, each once", (marked, wanted) => {
  const offered = labels(marked);
  expect(offered).toEqual(expect.arrayContaining(wanted.split(" ")));
  expect(offered).toEqual([...new Set(offered)]);
});

test("nothing is offered in a comment, or for a name", () => {
  expect(labels('{ // "|\n}')).toBeUndefined();
  expect(labels("world { # e|\n}")).toBeUndefined();
  expect(labels("world { entity e| }")).toEqual([]);
});

test.each([
  ['{ "constraints": [{ "a": "P|0" }] }', ["node"], '"P0"'],
  ['{ "constraints": [{ "a": "P0", "b": | }] }', ["node"], ""],
  ['{ "constraints": [{ "particles": ["P0", |] }] }', ["node"], ""],
  ['{ "constraints": [{ "type": "angle", "particles": ["|"] }] }', ["node"], '""'],
  ['{ "events": [{ "oscillate": "|" }] }', ["node"], '""'],
  ['{ "solver": { "order": ["|"] } }', ["constraint"], '""'],
  ['{ "events": [{ "remove": "|" }] }', ["constraint", "node"], '""'],
  ['{ "compare": [{ "set": { "t|" } }] }', ["builder", "node", "constraint"], '"t"'],
  ['{ "constraints": [{ "type": "|" }] }', [], '""'],
  ['{ "constraints": [{ "a|": 1 }] }', [], '"a"'],
  ["systems { joint { other = b|ob } }", ["node"], "bob"],
])("%s takes the ids of %j", (marked, sorts, typed) => {
  const text = marked.replace("|", "");
  const slot = slotAt(text, marked.startsWith("{") ? "json" : "pwe", marked.indexOf("|"));
  expect([slot?.sorts, slot ? text.slice(slot.span.start, slot.span.end) : undefined]).toEqual([
    sorts,
    typed,
  ]);
});

test.each([
  ['{ "constraints": [{ "stiff|ness": 5, "type": "spring" }] }', /N\/m/],
  ['{ "solver": { "itera|tions": 5 } }', /Defaults to `8`/],
  ['{ "solver": { "order": "col|ored" } }', /red-black/],
  ['{ "world": { "collisions": "a|ll" } }', /rods and ropes all collide/],
  ['{ "constraints": [{ "type": "hinge", "mo|tor": {} }] }', /Drives `b`/],
  ['{ "constraints": [{ "type": "slider", "mo|tor": {} }] }', /Drives `b`/],
  ['{ "constraints": [{ "type": "hinge", "li|mit": [] }] }', /degrees/],
  ['{ "constraints": [{ "type": "slider", "motor": { "max|Force": 1 } }] }', /torque/],
  ['{ "builders": [{ "type": "chain", "bend": { "comp|liance": 1 } }] }', /rad\/\(N m\)/],
  ["systems { damp|ing { factor = 1 } }", /Slows all/],
  ["systems { joint { on = a |damping = 1 } }", /separating speed/],
  ['world { entity "left hand" { dyna|mic = false } }', /pins it/],
])("help at %s", (marked, help) => {
  expect(helpAt(...split(marked))?.text).toMatch(help);
});

test.each([...PWE_HELP])(
  "a joint file's help in %j covers just what is read there",
  (place, { blocks = {}, keys }) => {
    const names = place.split(" ").filter(Boolean);
    expect(Object.keys(blocks)).toEqual(KNOWN.get(names.at(-1) ?? "") ?? []);
    const text = `world {} ${names.reduceRight((inner, name) => `${name} { ${inner} }`, "zzzzzz = 1")}`;
    const { message } = readScene(text, { format: "pwe" }).diagnostics.find(({ message }) =>
      message.startsWith("zzzzzz"),
    )!;
    expect(
      message
        .split("reads ")[1]
        .split(/, | and /)
        .sort(),
    ).toEqual(Object.keys(keys).sort());
  },
);
