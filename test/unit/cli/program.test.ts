import { spawn, spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { frameMessage, messageReader } from "../../../src/cli/dap-stream";
import { runProgram } from "../../../src/cli/program";
import { nodePlatform } from "../../../src/platform/node";
import { temporaryFolder } from "../../support/temporary-folder.mjs";
import { Client } from "../debug/client";
import { TWO_RODS_TEXT } from "../session/open-session";
import { TWO_RODS, stretchedChain } from "../timeline/scenes";

function file(scene) {
  const path = join(temporaryFolder(), "test.scene.json");
  writeFileSync(path, typeof scene === "string" ? scene : JSON.stringify(scene, null, 1));
  return path;
}

async function tautline(...args) {
  const [out, err] = [[], []];
  const context = {
    platform: nodePlatform("dist"),
    out: (text) => out.push(text),
    err: (text) => err.push(text),
  };
  return { status: await runProgram(args, context), out: out.join("\n"), err: err.join("\n") };
}

const json = async (scene, ...flags) =>
  JSON.parse((await tautline("run", file(scene), "--json", ...flags)).out);

describe("run", () => {
  test("prints the residual and the positions", async () => {
    const out =
      "residual: max 0.5, rms 0.3535533906\nP0  (0, 0)\nP1  (1.5, 0)\nP2  (2.5, 0)\nAfter 2 passes, the worst link is c0, stretched by 50%.";
    expect(await tautline("run", file(TWO_RODS))).toEqual({ status: 0, out, err: "" });
  });

  test("prints JSON in the scene's dimension", async () => {
    const spring = { type: "spring", a: 0, b: 2, stiffness: 10, length: 2 };
    expect(await json({ ...TWO_RODS, constraints: [...TWO_RODS.constraints, spring] })).toEqual({
      time: 0,
      residual: { max: 0.5, rms: Math.sqrt(0.125) },
      particles: [0, 1.5, 2.5].map((x, n) => ({ id: `P${n}`, position: [x, 0], velocity: [0, 0] })),
      bodies: [],
      constraints: [
        { id: "c0", type: "rod", state: "active", error: 0.5, force: 0, strain: 0.5 },
        { id: "c1", type: "rod", state: "active", error: 0, force: 0, strain: 0 },
        { id: "c2", type: "spring", state: "active", error: 0.5, force: 5, strain: 0, forceOnA: [5, 0] },
      ],
    });
  });

  test("prints bodies", async () => {
    const { bodies } = await json(
      { world: {}, bodies: [{ position: [1, 2], angularVelocity: [0, 0, 3] }] },
      "--frames",
      "0",
    );
    expect(bodies).toEqual([
      {
        id: "B0",
        position: [1, 2, 0],
        orientation: [0, 0, 0, 1],
        velocity: [0, 0, 0],
        angularVelocity: [0, 0, 3],
      },
    ]);
  });

  test.each([
    [["--passes", "1"], 3],
    [["--order", "reverse"], 2.75],
    [["--order", "c1, c0"], 2.75],
    [["--method", "jacobi"], 3],
    [["--passes", "1", "--omega", "0.5"], 3.625],
  ])("takes %j", async (flags, x) => {
    expect((await json(TWO_RODS, ...flags)).particles[2].position).toEqual([x, 0]);
  });

  test("falls for 60 frames, or as its flags say", async () => {
    const falling = { world: { gravity: [0, -10] }, particles: [{ position: [0, 0] }] };
    const drop = (steps, h) => -10 * h * h * ((steps * (steps + 1)) / 2);
    expect((await json(falling)).particles[0].position[1]).toBeCloseTo(drop(60, 1 / 60), 12);
    const { particles } = await json(falling, "--frames", "5", "--dt", "1/10", "--substeps", "4");
    expect(particles[0].position[1]).toBeCloseTo(drop(20, 1 / 40), 12);
  });

  test("says that a still solve has no frames", async () => {
    expect(await tautline("run", file(TWO_RODS), "--frames", "3")).toMatchObject({
      status: 0,
      err: expect.stringContaining("--frames is ignored"),
    });
  });

  test("that diverges exits with 3, naming the frame, pass and constraint", async () => {
    const path = file({ ...stretchedChain(4), world: {} });
    const { status, out, err } = await tautline("run", path, "--omega", "3", "--json");
    expect([status, out]).toEqual([3, ""]);
    expect(err).toMatch(
      /test.scene.json:\d+:\d+: error: The solve diverges.* frame \d+, pass \d+, at chain.link\[\d\]/,
    );
  });
});

describe("run, at its end", () => {
  const lastLine = async (scene, ...flags) =>
    (await tautline("run", file(scene), ...flags)).out.split("\n").at(-1);
  const pins = [0, 1].map((x) => ({ position: [x, 0], pinned: x === 0 }));
  const half = { solver: { passes: 1, omega: 0.5 }, particles: pins };

  test.each([
    [
      { ...half, constraints: [{ a: 0, b: 1, length: 2 }] },
      "After 1 pass, the worst link is c0, squeezed by 25%.",
    ],
    [
      { ...half, constraints: [{ a: 0, b: 1, length: 0 }] },
      "the joint with the most strain is c0, whose gap is a strain of 50%.",
    ],
    [
      { world: { dt: 0.5 }, particles: pins, constraints: [{ a: 0, b: 1, breakForce: 0.1 }] },
      "After 60 frames (30 s), no link is strained. c0 has broken.",
    ],
    [{ world: {}, particles: pins }, "Ran 60 frames (1 s)."],
  ])("says how far it ran, and how the worst link stands (%#)", async (scene, said) => {
    expect(await lastLine(scene)).toContain(said);
  });

  const compare = [{ title: "Reversed", solver: { order: "reverse" } }, { solver: { iterations: 1 } }];

  test("reports every run, each as if it were the scene", async () => {
    const { runs, ...own } = await json({ ...TWO_RODS, compare }, "--passes", "3");
    expect(own).toEqual(await json(TWO_RODS, "--passes", "3"));
    expect(runs).toEqual([
      { title: TWO_RODS.title ?? "This scene", ...own },
      { title: "Reversed", ...(await json(TWO_RODS, "--passes", "3", "--order", "reverse")) },
      { title: "Variant 2", ...(await json(TWO_RODS, "--passes", "1")) },
    ]);
    expect(await lastLine({ ...TWO_RODS, compare })).toBe(
      "Variant 2: After 1 pass, the worst link is c0, stretched by 100%.",
    );
  });

  test("runs a variant with another dt for as many seconds", async () => {
    const scene = { world: { dt: 0.1 }, particles: pins, compare: [{ title: "Fine", world: { dt: 0.05 } }] };
    expect(await lastLine(scene, "--frames", "5")).toMatch(/^Fine: Ran 10 frames \(0.5 s\)/);
  });

  test("a variant that diverges is a warning, and the scene's own run still counts", async () => {
    const path = file({
      ...stretchedChain(4),
      world: {},
      compare: [{ title: "Wild", solver: { omega: 3 } }],
    });
    const { status, out, err } = await tautline("run", path, "--json");
    expect([status, err]).toEqual([0, expect.stringContaining('warning: in "Wild": The solve diverges')]);
    expect(JSON.parse(out).runs[1]).toEqual({ title: "Wild", error: expect.stringContaining("diverges") });
  });

  test("gives no advice that it has not run, and points to explain", async () => {
    const cloth = { type: "cloth", columns: 50, rows: 50, spacing: 0.02 };
    const path = file({ world: {}, solver: { passes: 1, substeps: 10 }, builders: [cloth] });
    const { status, err } = await tautline("run", path, "--frames", "200");
    expect([status, err]).toEqual([3, expect.stringContaining('"tautline explain" looks for the cause')]);
    expect(err).not.toMatch(/substeps|Likely/);
  });
});

describe("check", () => {
  test("prints every mistake of every file, with its place", async () => {
    const broken = file(
      TWO_RODS_TEXT.replace('"b": "P2"', '"b": "P7"').replace('"passes": 2', '"passes": -2'),
    );
    const { status, err } = await tautline(
      "check",
      "missing.scene.json",
      file(TWO_RODS),
      broken,
      temporaryFolder(),
    );
    expect(status).toBe(1);
    expect(err.split("\n")).toEqual([
      "missing.scene.json:1:1: error: there is no such file",
      expect.stringContaining(`${broken}:2:25: error: `),
      expect.stringContaining(`${broken}:10:23: error: no particle P7; did you mean`),
      expect.stringContaining("error: this is a folder, not a file"),
    ]);
  });

  test("passes a file with only hints, which run keeps to itself", async () => {
    const path = file(TWO_RODS_TEXT.replace("passes", "iterations"));
    expect(await tautline("check", path)).toMatchObject({
      status: 0,
      err: expect.stringContaining(":2:15: hint: "),
    });
    expect((await tautline("run", path)).err).toBe("");
  });
});

describe("usage", () => {
  test.each([
    [[]],
    [["solve"]],
    [["run"]],
    [["run", "FILE", "--fast"]],
    [["run", "FILE", "--passes", "1.5"]],
    [["run", "FILE", "--dt", "0"]],
    [["run", "FILE", "--method", "newton"]],
    [["run", "FILE", "--order", "backwards"]],
  ])("%j exits with 2", async (args) => {
    const { status, out, err } = await tautline(
      ...args.map((arg) => (arg === "FILE" ? file(TWO_RODS) : arg)),
    );
    expect([status, out]).toEqual([2, ""]);
    expect(err).toMatch(/error|Usage/);
  });

  test.each([[["--help"]], [["run", "--help"]], [["check", "--help"]], [["dap", "--help"]]])(
    "%j helps",
    async (args) => {
      expect(await tautline(...args)).toMatchObject({
        status: 0,
        out: expect.stringMatching(/^Usage: tautline/),
      });
    },
  );
});

describe("dap", () => {
  function serve(path) {
    const server = spawn(process.execPath, ["dist/cli.js", "dap"]);
    onTestFinished(() => void server.kill());
    const client = new Client((message) => server.stdin.write(frameMessage(message)), path);
    server.stdout.on(
      "data",
      messageReader((message) => client.receive(message), expect.unreachable),
    );
    return { client, exited: new Promise((resolve) => server.on("exit", resolve)) };
  }

  test("steps a scene, follows its file through a mistake and a deletion, and ends on disconnect", async () => {
    const path = file(TWO_RODS_TEXT);
    const { client, exited } = serve(path);
    await client.launch();
    await client.places("next", 2);
    expect(await client.evaluate("P2.x")).toBe("2.5");

    writeFileSync(path, "{ oops");
    expect((await client.event("output")).output).toMatch(/test.scene.json:1:\d+: error/);
    rmSync(path);
    while (!(await client.event("output")).output.includes("there is no such file"));
    expect(await client.evaluate("P2.x")).toBe("2.5");

    writeFileSync(path, `// größer\n${TWO_RODS_TEXT.replace('"P2", "length": 1', '"P2", "length": 2')}`);
    expect(await client.setBreakpoints({ line: 11 })).toMatchObject([{ verified: true, line: 11 }]);
    await client.event("invalidated");
    expect([await client.evaluate("P2.x"), await client.place()]).toEqual(["3.25", "0.2:c0"]);
    expect(await client.places("continue", 1)).toEqual(["0.2:c1"]);

    await client.request("disconnect");
    expect(await exited).toBe(0);
  });

  test("refuses a missing file", async () => {
    await expect(serve("missing.scene.json").client.launch()).rejects.toThrow(
      "missing.scene.json: there is no such file",
    );
  });

  test("passes over a damaged message, and ends with its input", () => {
    const input = `Content-Length: 3\r\n\r\n{{{${frameMessage({ type: "request", seq: 1, command: "threads" })}`;
    const { status, stdout, stderr } = spawnSync(process.execPath, ["dist/cli.js", "dap"], {
      input,
      encoding: "utf8",
    });
    expect([status, stdout.includes('"Solver"'), stderr.includes("ignored")]).toEqual([0, true, true]);
  });
});
