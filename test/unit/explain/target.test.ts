import { describe, expect, it } from "vitest";
import { explain } from "../../../src/explain/explain";
import { parseStrain } from "../../../src/explain/explanation";
import { readSubject } from "../../../src/explain/subject";
import { bridge, chain, explanationOf, G, H, sceneOf, strainsByRunning } from "./scenes";

const aimedAt = (maxStrain, source) => explain(sceneOf(source), { maxStrain });
const grapple = chain(
  { to: [-2.4, -1.8], mass: 0.1, endMass: 70, link: { type: "rope" } },
  { passes: 5 },
  { drag: 0.2 },
);

it.each([
  ["1%", 0.01],
  [" 0.5 % ", 0.005],
  ["0.01", 0.01],
  ["150%", 1.5],
  ...["5", "0", "-1%", "", "%", "much"].map((text) => [text, null]),
])("reads a strain of %j as %s", (text, strain) => expect(parseStrain(text)).toBe(strain));

describe("a target", () => {
  it("is met by the first fix, which is the cheapest that does, and combines remedies", () => {
    const { fixes, target } = aimedAt(0.01, grapple);
    const meeting = fixes.filter(({ meetsTarget }) => meetsTarget);
    expect([target.met, fixes[0].meetsTarget, fixes[0].expectation]).toEqual([true, true, "strain < 0.01"]);
    expect(fixes[0].cost).toBe(Math.min(...meeting.map(({ cost }) => cost)));
    expect(fixes[0].title).toContain(", and ");
    for (const { text, meetsTarget } of fixes)
      if (meetsTarget) expect(strainsByRunning(text).peak).toBeLessThan(0.01);
    expect(fixes.filter(({ strain, meetsTarget }) => strain.peak > 0.01 && meetsTarget)).toEqual([]);
  });

  it("takes the least number of substeps that the closed form allows", () => {
    // Links that can break get no tethers. With one pass the top link stretches by g h² (n - 1) at rest, and less than twice that at its peak.
    const source = chain({ link: { breakForce: 1e9 } }, { passes: 1 }, { drag: 1 });
    const [{ text }] = aimedAt(0.001, source).fixes;
    const { substeps, passes } = JSON.parse(text).solver;
    const atRest = Math.sqrt((9 * G * H * H) / 0.1 / 0.001);
    expect([passes, substeps > atRest, substeps < Math.SQRT2 * atRest]).toEqual([1, true, true]);
    expect(strainsByRunning({ ...source, solver: { passes, substeps: substeps - 2 } }).peak).toBeGreaterThan(
      0.001,
    );
  });

  it("is reported as out of reach, with the best that was found", () => {
    // No other method takes a stiffness.
    const scene = bridge({ links: 4, length: 11, link: { stiffness: 0.99 } }, { passes: 1 }, { drag: 2 });
    const { fixes, target } = aimedAt(1e-9, scene);
    expect(target).toMatchObject({
      met: false,
      message: expect.stringMatching(/^None .* of 1e-7%. The first is the best/),
    });
    expect(fixes[0].strain.peak).toBe(Math.min(...fixes.map(({ strain }) => strain.peak)));
    expect(fixes.some(({ meetsTarget }) => meetsTarget)).toBe(false);
  });

  it("finds what a scene that already meets it could save", () => {
    const { verdict, target, fixes } = aimedAt(0.01, chain({}, { passes: 100 }, { drag: 1 }));
    expect([verdict, target.met, fixes[0].meetsTarget]).toEqual(["healthy", true, true]);
    expect(fixes[0].cost).toBeLessThan(0.1);
  });

  it("counts the passes of a still solve", () => {
    const source = { ...chain({ length: 0.5, pin: "none" }, {}, null) };
    const { text, strain } = aimedAt(0.001, source).fixes.find(({ title }) => /^\d+ passes/.test(title));
    const passes = Math.floor(0.9 * JSON.parse(text).solver.passes);
    expect(strain.rest).toBeLessThan(0.001);
    expect(explanationOf({ ...source, solver: { passes } }).strain.rest).toBeGreaterThan(0.001);
  });
});

describe("tethers", () => {
  it("start with one rope to the load, and are otherwise one key", () => {
    const { fixes } = explanationOf(grapple);
    expect(JSON.parse(fixes[0].text).constraints).toEqual([
      { id: "tether1", type: "rope", a: "chain[0]", b: "chain[10]", length: 3 },
    ]);
    const { builders, constraints } = JSON.parse(fixes.find(({ title }) => title.includes("tethers")).text);
    expect([builders[0].tethers, constraints]).toEqual([true, undefined]);
  });

  it("go from anchor to anchor on bodies", () => {
    const { fixes } = explanationOf({
      solver: { passes: 2 },
      world: { drag: 2 },
      bodies: [0, 1, 2, 3].map((i) => ({
        id: `b${i}`,
        position: [0, -i, 0],
        shape: { box: [0.2, 1, 0.2] },
        ...[{ motion: "static" }, {}, {}, { mass: 100 }][i],
      })),
      constraints: [0, 1, 2].map((i) => ({
        type: "ball",
        a: `b${i}`,
        b: `b${i + 1}`,
        anchorA: [0, -0.5, 0],
      })),
    });
    const { text, strain } = fixes.find(({ title }) => title === "One rope from b0 to b3");
    expect(JSON.parse(text).constraints[3]).toMatchObject({
      length: 2,
      anchorA: [0, -0.5, 0],
      anchorB: [0, 0.5, 0],
    });
    expect(strain.rest).toBeLessThan(0.01);
  });
});

describe("a compared run", () => {
  const source = {
    ...chain({}, { passes: 30 }, { drag: 1 }),
    compare: [{ solver: { passes: 4 }, set: { chain: { endMass: 50 } } }],
  };
  const subject = (text, run) => readSubject({ text, format: "json", files: new Map(), run });

  it("is explained as the scene that it stands for, and its fixes change it alone", () => {
    const { summary, fixes } = explain(subject(JSON.stringify(source), 1));
    expect(summary).toBe(explanationOf(chain({ endMass: 50 }, { passes: 4 }, { drag: 1 })).summary);
    expect(fixes.map(({ title }) => title)).toEqual(expect.arrayContaining(["Even masses", "16 passes"]));
    for (const { text } of fixes)
      expect({ ...JSON.parse(text), compare: null }).toEqual({ ...source, compare: null });
    const [first] = fixes;
    expect(explain(subject(first.text, 1)).strain).toMatchObject(first.strain);
  });
});
