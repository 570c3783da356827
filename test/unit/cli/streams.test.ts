import { chmodSync, existsSync, linkSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { normalize } from "node:path";
import { describe, expect, test } from "vitest";
import { globOf } from "../../../src/cli/file-patterns";
import { JOINT_FILE } from "../compile/support";
import { CHAIN, ROD, shellWith } from "./shell";

describe("-", () => {
  test("is standard input, for a scene or a joint file", () => {
    const { sh } = shellWith({ "a.scene.json": ROD, "a.pwe": JOINT_FILE, "bad.json": '{\n"particles": 3 }' });
    for (const name of ["a.scene.json", "a.pwe"])
      expect(sh(`tautline run - < ${name}`)).toEqual(sh(`tautline run ${name}`));
    expect(sh("tautline explain - < a.scene.json")).toEqual(sh("tautline explain a.scene.json"));
    expect(sh("tautline check - < bad.json").err).toMatch(/^<stdin>:2:14: error/);
  });

  test("is standard output, so commands make a pipeline", () => {
    const { at, json } = shellWith({ "a.pwe": JOINT_FILE });
    expect(json("tautline import a.pwe -o - | tautline run - --json")).toEqual(
      json("tautline run a.pwe --json"),
    );
    expect(existsSync(at("-"))).toBe(false);
  });

  test("does not hide that the input is the output", () => {
    const { sh, read } = shellWith({ "a.json": ROD });
    expect(sh("tautline import - -o a.json < a.json").status).toBe(2);
    expect(read("a.json")).toBe(JSON.stringify(ROD));
  });
});

describe("a pattern that the shell passes on", () => {
  const BAD = { particles: 3 };

  test("is expanded by check, where brackets are only letters", () => {
    const { sh } = shellWith({ "a [1]/b.scene.json": BAD, "a [1]/a.scene.json": BAD, "a [1]/c.json": BAD });
    const { status, err } = sh('tautline check "a [1]/*.scene.json"');
    expect([status, err.match(/^[^:]+/gm)]).toEqual([
      1,
      ["a [1]/a.scene.json", "a [1]/b.scene.json"].map((name) => normalize(name)),
    ]);
  });

  test("fails if it matches nothing", () => {
    const { sh } = shellWith({ "a.scene.json": ROD });
    expect(sh('tautline check "?.scene.json"')).toEqual({ status: 0, out: "", err: "" });
    expect(sh('tautline check "*.pwe"')).toMatchObject({
      status: 1,
      err: expect.stringContaining("no file matches"),
    });
  });

  test("may be a Windows path", () => {
    expect(globOf("C:\\My Scenes (old)\\*.scene.json", "\\")).toBe("C:/My Scenes \\(old\\)/*.scene.json");
  });
});

test("a file that is replaced is named", () => {
  const { sh, read } = shellWith({ "a.pwe": JOINT_FILE, "b.scene.json": ROD });
  expect(sh("tautline import a.pwe -o new.scene.json").err).toBe("");
  expect(sh("tautline import a.pwe -o b.scene.json")).toEqual({
    status: 0,
    out: "",
    err: "b.scene.json: replaced the file that was there\n",
  });
  expect(read("b.scene.json")).toBe(read("new.scene.json"));
});

test("no control character of a scene reaches the terminal", () => {
  const id = "\x1b[31m\x07\r\x9b\u202e\nx";
  const { sh, json } = shellWith({
    "a.scene.json": {
      world: { drag: 1 },
      solver: { passes: 1 },
      particles: [
        { position: [0, 0], pinned: true },
        { position: [0, -1] },
        { id, position: [0, -2], mass: 500 },
      ],
      constraints: [
        { a: 0, b: 1 },
        { a: 1, b: id },
      ],
      [id]: 1,
    },
  });
  for (const command of ["run", "explain"]) {
    const { out, err } = sh(`tautline ${command} a.scene.json`);
    expect(out).toContain("\\u001b[31m\\u0007\\r\\u009b\\u202e\\nx");
    expect((out + err).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  }
  expect(json("tautline run a.scene.json --json").particles[2].id).toBe(id);
});

// Other systems have no /dev/full, and Windows has no ulimit.
if (process.platform === "linux") {
  /** A limit on the size of files cuts a write short, just as a full disk does. */
  const LITTLE_ROOM = "ulimit -f 2;";

  test.each(["run a.scene.json --json", "explain a.scene.json", "import a.scene.json -o -", "--help"])(
    "%s fails if standard output is full",
    (line) => {
      expect(shellWith({ "a.scene.json": ROD }).sh(`tautline ${line} > /dev/full`)).toEqual({
        status: 1,
        out: "",
        err: "error: cannot write to standard output: the disk is full\n",
      });
    },
  );

  test("output that fills its file halfway fails, but a closed pipe is quiet", () => {
    const cloth = { builders: [{ type: "cloth", columns: 100, rows: 100 }] };
    const { sh } = shellWith({ "a.scene.json": CHAIN, "b.scene.json": cloth });
    const cut = sh(`${LITTLE_ROOM} tautline run a.scene.json --json > out.json`);
    expect([cut.status, cut.err]).toEqual([1, expect.stringContaining("cannot write to standard output")]);
    expect(sh("(tautline run b.scene.json --json; echo $? >&2) | head -c 1")).toMatchObject({
      out: "{",
      err: "0\n",
    });
  });

  test("a write that fails leaves the old file, or none", () => {
    const { at, sh, read } = shellWith({ "a.scene.json": CHAIN, "keep.csv": "old", "linked.csv": "old" });
    linkSync(at("linked.csv"), at("twin.csv"));
    const before = readdirSync(at("."));
    for (const name of ["keep.csv", "linked.csv", "new.csv"]) {
      const { status, err } = sh(`${LITTLE_ROOM} tautline export a.scene.json -o ${name}`);
      expect([status, err]).toEqual([1, expect.stringContaining(`${name}:1:1: error: cannot write it`)]);
    }
    expect([read("keep.csv"), read("twin.csv"), readdirSync(at("."))]).toEqual(["old", "old", before]);
  });

  test("a replaced file keeps its links and its mode", () => {
    const { at, sh, read } = shellWith({ "a.scene.json": ROD, "real.csv": "old", "linked.csv": "old" });
    chmodSync(at("real.csv"), 0o640);
    symlinkSync("real.csv", at("link.csv"));
    linkSync(at("linked.csv"), at("twin.csv"));
    for (const name of ["link.csv", "linked.csv", "new.csv"]) sh(`tautline export a.scene.json -o ${name}`);
    expect([read("real.csv"), read("twin.csv")]).toEqual([read("new.csv"), read("new.csv")]);
    expect(lstatSync(at("link.csv")).isSymbolicLink()).toBe(true);
    expect(statSync(at("real.csv")).mode & 0o777).toBe(0o640);
  });
}
