import { linkSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runProgram } from "../../../src/cli/program";
import { nodePlatform } from "../../../src/platform/node";
import { temporaryFolder } from "../../support/temporary-folder.mjs";
import { JOINT_FILE } from "../compile/support";

const FLAG = "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nf 1 2 3 4\n";

/** A folder with these files and an empty `out`, and the command line with paths inside it. */
function folderWith(files: Record<string, string>) {
  const folder = temporaryFolder();
  const at = (name: string) => join(folder, name);
  mkdirSync(at("out"));
  for (const [name, text] of Object.entries(files)) writeFileSync(at(name), text);
  const tautline = async (line: string) => {
    const said: string[] = [];
    const context = { platform: nodePlatform("dist"), out: said.push.bind(said), err: said.push.bind(said) };
    const status = await runProgram(
      line.split(" ").map((word) => (word.includes(".") ? at(word) : word)),
      context,
    );
    return { status, said: said.join("\n").replaceAll(at("x").slice(0, -1), "") };
  };
  return { at, tautline };
}

test.each([
  ["a.pwe", JOINT_FILE],
  [
    "a.json",
    '{ "World": {}, "builders": [{ "type": "mesh", "file": "flag.obj", "pin": [0], "link": { "restLength": "2" } }] }',
  ],
])("%s, imported into another folder, runs to the same bits", async (name, text) => {
  const { tautline } = folderWith({ [name]: text, "flag.obj": FLAG });
  expect(await tautline(`import ${name} -o out/a.scene.json`)).toEqual({ status: 0, said: "" });
  expect(await tautline("check out/a.scene.json")).toEqual({ status: 0, said: "" });
  expect(await tautline("run out/a.scene.json --json")).toEqual(await tautline(`run ${name} --json`));
});

test("a level mesh hangs from its far edge", async () => {
  const { tautline } = folderWith({ "flag.obj": FLAG });
  await tautline("import flag.obj -o out/flag.scene.json");
  const { particles } = JSON.parse((await tautline("run out/flag.scene.json --json --frames 600")).said);
  expect(particles.map(({ position }: any) => Math.round(position[1] * 100) / 100)).toEqual([0, 0, -1, -1]);
});

test("a fault in a mesh is reported at its own line", async () => {
  const { tautline } = folderWith({ "flag.obj": `${FLAG}l 1 7` });
  expect(await tautline("import flag.obj -o a.scene.json")).toEqual({
    status: 1,
    said: "flag.obj:6:5: error: no vertex 7; the file has 4 vertices",
  });
});

test("the input is never overwritten, under any name", async () => {
  const { at, tautline } = folderWith({ "a.json": '{ "Title": "mine" }' });
  linkSync(at("a.json"), at("twin.json"));
  for (const output of ["a.json", "out/../a.json", "twin.json"]) {
    expect(await tautline(`import a.json -o ${output}`)).toEqual({
      status: 2,
      said: expect.stringContaining("is the input"),
    });
  }
  expect(readFileSync(at("a.json"), "utf8")).toBe('{ "Title": "mine" }');
});
