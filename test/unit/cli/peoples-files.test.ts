import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { fixed, JOINT_FILE } from "../compile/support";
import { ROD, shellWith } from "./shell";

describe("encodings", () => {
  const named = (id) => JSON.stringify({ particles: [{ id, position: [0, 0] }] });
  const idIn = (bytes) => shellWith({ "a.json": bytes }).json("tautline run a.json --json").particles[0].id;

  test("Windows-1252 has its own letters and dashes", () => {
    expect(idIn(Buffer.from(named("\x8akoda \x80"), "latin1"))).toBe("Škoda €");
    const { json } = shellWith({
      "a.pwe": Buffer.from("world { entity a { position = (\x961, 0, 0) } }", "latin1"),
    });
    expect(json("tautline run a.pwe --json").particles[0].position[0]).toBe(-1);
  });

  test("a byte-order mark settles the encoding", () => {
    expect(idIn(Buffer.from(`\xef\xbb\xbf${named("caf\xe9")}`, "latin1"))).toBe("caf\ufffd");
  });

  test("one damaged byte leaves UTF-8 what it is", () => {
    expect(idIn(Buffer.concat([Buffer.from(`${named("груз")} // `), Buffer.of(0xe9)]))).toBe("груз");
  });

  test("a short line of UTF-16 needs no mark", () => {
    const bytes = Buffer.from(named("a"), "utf16le");
    expect([idIn(bytes), idIn(bytes.swap16())]).toEqual(["a", "a"]);
  });
});

describe("a mesh with a seam", () => {
  const OBJ =
    "v 0 2 0\nv 1 2 0\nv 1 1 0\nv 0 1 0\nv -0 1 0\nv 1 1 0\nv 1 0 0\nv 0 0 0\nf 1 2 3 4\nf 5 6 7 8\n";
  const sceneWith = (keys = {}) => ({
    world: { drag: 1 },
    builders: [{ type: "mesh", file: "seam.obj", pin: "top", ...keys }],
  });
  const shellOf = (scene) => shellWith({ "seam.obj": OBJ, "a.scene.json": scene });
  const heights = ({ particles }) => particles.map(({ position }) => Math.round(position[1]) + 0);

  test("gets a warning that counts its pieces, whose fix holds it together", () => {
    expect(shellOf(sceneWith()).sh("tautline run a.scene.json").err).toMatch(
      /warning: .* 2 pieces .*"weld": true/,
    );
    const { sh, json } = shellOf(fixed(sceneWith(), { files: new Map([["seam.obj", OBJ]]) }));
    expect(sh("tautline check a.scene.json").err).toBe("");
    const state = json("tautline run a.scene.json --json");
    expect([heights(state), state.constraints.length]).toEqual([[2, 2, 1, 1, 0, 0], 7]);
  });

  test("is welded by import", () => {
    const state = shellOf({}).json("tautline import seam.obj -o - | tautline run - --json");
    expect(heights(state)).toEqual([2, 2, 1, 1, 0, 0]);
  });

  test("is pinned by the file's own vertex numbers", () => {
    const { particles } = shellOf(sceneWith({ weld: true, pin: [7] })).json(
      "tautline run a.scene.json --json",
    );
    expect(particles[5].position).toEqual([0, 0, 0]);
  });

  test('stays apart in silence with "weld": false', () => {
    const { out, err } = shellOf(sceneWith({ weld: false })).sh("tautline run a.scene.json --json");
    expect([JSON.parse(out).particles.length, err]).toEqual([8, ""]);
  });

  test.each([{ weld: 0.001 }, { welded: true }, { weld: false, Weld: true }])(
    "still opens with %j",
    (keys) => {
      const { status, out, err } = shellOf(sceneWith(keys)).sh("tautline run a.scene.json --json");
      expect([status, JSON.parse(out).particles.length]).toEqual([0, 8]);
      expect(err).toMatch(/warning: .*(cannot be 0.001|did you mean|written too)/);
    },
  );
});

describe("a Verlet toy's save", () => {
  const imported = (toy) => {
    const { status, out, err } = shellWith({ "toy.json": toy }).sh("tautline import toy.json -o -");
    return { status, err, scene: out && JSON.parse(out) };
  };
  const A = { x: 0, y: 0, oldx: 0, oldy: 0, pinned: true };
  const B = { x: 30, y: 40, oldx: 30, oldy: 40 };

  test.each([
    ["places", { points: [A, B], sticks: [{ p0: 0, p1: 1 }] }],
    ["p1 and p2", { points: [A, B], sticks: [{ p1: 0, p2: 1 }] }],
    ["vectors", { points: [{ pos: [0, 0], pinned: true }, { pos: [30, 40] }], sticks: [{ p0: 0, p1: 1 }] }],
    [
      "ids in quotes, and no old position",
      {
        points: [
          { ...A, id: "1" },
          { ...B, id: 2, oldx: null },
        ],
        sticks: [{ p0: 1, p1: "2" }],
      },
    ],
    ["copies of its points", { points: [A, B], sticks: [{ p0: A, p1: B }] }],
    [
      "numeric ids",
      {
        particles: [
          { ...A, id: 7 },
          { ...B, id: 0 },
        ],
        links: [{ id: 7, p0: 7, p1: 0 }],
      },
    ],
  ])("with %s is one rod of length 50", (_, toy) => {
    const { scene, err } = imported(toy);
    expect(err).toBe("");
    scene.constraints[0].length = 25;
    const { particles, constraints } = shellWith({ "a.json": scene }).json("tautline run a.json --json");
    expect([particles.map(({ position }) => position), constraints.map(({ type }) => type)]).toEqual([
      [
        [0, 0],
        [15, 20],
      ],
      ["rod"],
    ]);
  });

  test("moves as it does in the toy, and each guess at a unit is told", () => {
    const { scene, err } = imported({
      gravity: 0.5,
      friction: 0.99,
      iterations: 3,
      points: [{ ...B, oldx: 28 }],
    });
    expect(err).toMatch(/gravity is read as per frame².*\n.*keeping 99% of the speed/);
    expect(scene.solver).toEqual({ passes: 3 });
    const { particles } = shellWith({ "a.json": scene }).json("tautline run a.json --frames 1 --json");
    expect(particles[0].position).toEqual([expect.closeTo(30 + 2 * 0.99, 6), expect.closeTo(40.5, 1)]);
  });

  test("has its faults reported in its own text", () => {
    const { status, err } = imported(
      `{ "points": ${JSON.stringify([A, B])},\n"sticks": [{ "p0": 0, "p1": 5 }] }`,
    );
    expect([status, err]).toEqual([1, expect.stringMatching(/^toy.json:2:12: error: .*5/)]);
    expect(imported({ points: [{ ...B, oldx: "n/a" }] }).err).toMatch(
      /^toy.json:1:12: error: .*old position.*\n$/,
    );
  });
});

describe("a file of another kind", () => {
  test("with no scene in it opens with a warning, and is not imported", () => {
    const { at, sh } = shellWith({ "a.json": { meshes: [{ name: "arm" }] } });
    for (const command of ["run", "check"]) {
      const { status, err } = sh(`tautline ${command} a.json`);
      expect([status, err]).toEqual([0, expect.stringContaining("warning: this file holds no scene")]);
    }
    expect(sh("tautline explain a.json").out).toMatch(/^There is nothing to judge/);
    expect([sh("tautline import a.json -o b.json").status, existsSync(at("b.json"))]).toEqual([1, false]);
  });

  const RUBE = { gravity: { x: 0, y: -10 }, stepsPerSecond: 60, body: [{ type: 2 }], joint: [{ bodyA: 0 }] };
  const JBEAM = '{ "arm": { "slotType": "main", "nodes": [["id", "posX", "posY", "posZ"] ["a" 0 0 0]] } }';

  test.each([
    ["a.json", RUBE, /R\.U\.B\.E/],
    ["a.jbeam", JBEAM, /JBeam/],
    ["a.obj", "# Blender\no Plane\nv 0 0 0\n", /OBJ mesh.*tautline import/],
    ["a.txt", JOINT_FILE, /joint file.*ends in \.pwe/],
    ["a.pwe", ROD, /is JSON.*\.scene\.json/],
    ["a.jsonl", '{"pass":1,"positions":[[0,0]]}\n{"pass":2,"positions":[[0,0]]}\n', /a trace.*verify/],
    ["toy.json", { points: [{ x: 0, y: 0 }] }, /Verlet toy.*tautline import/],
  ])("such as %s is named once", (name, content, advice) => {
    const { err } = shellWith({ [name]: content }).sh(`tautline run ${name}`);
    expect(err.trimEnd().split("\n")).toEqual([expect.stringMatching(advice)]);
  });
});

test("a mesh's path that is nearly right gets the one that was meant", () => {
  // A file system that ignores letter case would find it, but for the missing letter.
  const scene = { builders: [{ type: "mesh", file: "Meshes\\Flg.OBJ" }] };
  const { sh } = shellWith({ "a.scene.json": scene, "meshes/flag.obj": "v 0 0 0" });
  expect(sh("tautline run a.scene.json").err).toContain('no such file; did you mean "meshes/flag.obj"?');
});

test("a colour that the view cannot draw gets a warning", () => {
  const particles = ["bleu", "Teal", "#6cf", "rgb(1, 2, 3)"].map((color) => ({ position: [0, 0], color }));
  const { status, err } = shellWith({ "a.json": { particles } }).sh("tautline run a.json");
  expect([status, err]).toEqual([0, expect.stringMatching(/^.*warning: "bleu" .*did you mean "blue"\?\n$/)]);
});
