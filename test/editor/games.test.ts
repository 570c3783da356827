import assert from "node:assert/strict";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { openScene, replace, test, until, write } from "../support/editor";
import { Debugger } from "../support/editor-debug";

const run = vscode.commands.executeCommand;
const ROOT = vscode.extensions.getExtension("tautline.tautline")!.extensionPath;

const CHAIN = `const { Bodies, Composite, Constraint } = require("matter-js");
exports.hang = function (world, gap) {
  const beads = [1, 2, 3].map((i) => Bodies.circle(0, gap * i, 5, { label: "bead" }));
  Composite.add(world, [...beads, Constraint.create({ pointA: { x: 0, y: 0 }, bodyB: beads[0] })]);
  for (const i of [1, 2]) Composite.add(world, Constraint.create({ bodyA: beads[i - 1], bodyB: beads[i] }));
};
`;
/** Each process that runs it notes its id. */
const gameNoting = (ids: string) => `import { appendFileSync } from "node:fs";
import Matter from "matter-js";
import { hang } from "./lib/chain.cjs";

export function createWorld(): Matter.Engine {
  appendFileSync(${JSON.stringify(ids)}, process.pid + " ");
  console.log("hung");
  const engine = Matter.Engine.create();
  hang(engine.world, 30);
  return engine;
}
`;

const lensesOf = async (uri: vscode.Uri) =>
  (await run<vscode.CodeLens[]>("vscode.executeCodeLensProvider", uri)).map(
    ({ command, range }) => `${command!.title} @${range.start.line + 1}`,
  );
const problemsOf = (uri: vscode.Uri) =>
  vscode.languages.getDiagnostics(uri).filter(({ source }) => source === "Tautline");
const isRunning = (id: number) => {
  try {
    return process.kill(id, 0);
  } catch {
    return false;
  }
};

test("a game runs only when asked, follows saves and not typing, and ends with its debugger", async () => {
  const chainUri = await write("lib/chain.cjs", CHAIN);
  const folder = join(chainUri.fsPath, "../..");
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"), "junction");
  const ids = join(folder, "ids");
  const started = () => readFileSync(ids, "utf8").trim().split(" ").map(Number);
  const { document: game } = await openScene(gameNoting(ids), "game.ts");
  const chain = await vscode.workspace.openTextDocument(chainUri);
  const at = (uri: vscode.Uri, line: number) => new vscode.Location(uri, new vscode.Position(line - 1, 0));
  const markers = [
    new vscode.SourceBreakpoint(at(chainUri, 5), true, "frame == 3"),
    new vscode.SourceBreakpoint(at(game.uri, 7)),
  ];
  vscode.debug.addBreakpoints(markers);
  await until(async () => (await lensesOf(game.uri)).length);
  assert.deepEqual(await lensesOf(game.uri), ["Debug @5", "Open view @5", "Explain @5"]);
  assert.deepEqual([await lensesOf(chainUri), existsSync(ids)], [[], false]);

  const printed: string[] = [];
  const tracker = vscode.debug.registerDebugAdapterTrackerFactory("tautline", {
    createDebugAdapterTracker: () => ({
      onDidSendMessage: ({ event, body }) => event === "output" && printed.push(body.output),
    }),
  });
  const debug = await Debugger.start({ program: game.uri.fsPath });
  tracker.dispose();
  assert.deepEqual([printed, game.languageId], [["hung\n"], "typescript"]);
  await debug.step("continue");
  const top = async () => {
    const { name, source, line } = await debug.topFrame();
    return `${name.split(":")[0]} ${source.path.split(/[\\/]/).slice(-2).join("/")}:${line}`;
  };
  assert.equal(await top(), "c1 lib/chain.cjs:5");

  const before = started();
  await replace(chain, "exports.hang", "// Beads on a thread.\nexports.hang");
  await replace(chain, "gap * i", "2 * gap * i");
  await until(async () => (await top()) === "c1 lib/chain.cjs:6");
  assert.deepEqual([await debug.value("c1.length"), started()], [30, before]);
  await chain.save();
  await debug.reaches("c1.length", 60);
  assert.deepEqual([await top(), await debug.value("frame")], ["c1 lib/chain.cjs:6", 3]);

  await replace(chain, "Bodies.circle", "Bodies.cricle");
  await chain.save();
  const [fault] = await until(() => problemsOf(chainUri).length > 0 && problemsOf(chainUri));
  assert.match(fault.message, /cricle is not a function/);
  assert.deepEqual([fault.range.start.line + 1, await debug.value("c1.length")], [4, 60]);

  await vscode.debug.stopDebugging();
  await until(() => !started().some(isRunning) && problemsOf(chainUri).length === 0);
  assert.deepEqual(
    vscode.debug.breakpoints.map(({ id }) => id),
    markers.map(({ id }) => id),
  );
});

test("New Game writes a starter for the project's engine, and never over a file", async () => {
  await write("client/package.json", '{ "dependencies": { "planck": "1" } }');
  const own = await write("client/game.mjs", "// mine");
  await run("tautline.newGame", vscode.Uri.joinPath(own, "../.."));
  const { document } = vscode.window.activeTextEditor!;
  assert.equal(document.uri.fsPath, join(own.fsPath, "../game-2.mjs"));
  assert.equal(document.getText(), readFileSync(join(ROOT, "examples/games/planck.mjs"), "utf8"));
  assert.equal(readFileSync(own.fsPath, "utf8"), "// mine");
});
