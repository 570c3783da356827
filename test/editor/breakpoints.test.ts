import assert from "node:assert/strict";
import * as vscode from "vscode";
import { openScene, replace, test, until } from "../support/editor";
import { Debugger } from "../support/editor-debug";
import { FIRST_ROD, FIRST_ROD_LINE, SECOND_ROD, TWO_RODS } from "../support/two-rods";

const markers = () => vscode.debug.breakpoints as vscode.SourceBreakpoint[];
const markedLines = () =>
  markers()
    .map(({ location }) => location.range.start.line)
    .join();

async function breakOnSecondRod() {
  const { document } = await openScene(TWO_RODS);
  const location = new vscode.Location(document.uri, new vscode.Position(FIRST_ROD_LINE + 1, 0));
  vscode.debug.addBreakpoints([new vscode.SourceBreakpoint(location, true, "pass >= 1")]);
  return { document, debug: await Debugger.start() };
}

test("a breakpoint's marker follows its constraint through a reorder and a save", async () => {
  const { document, debug } = await breakOnSecondRod();
  await replace(document, FIRST_ROD + SECOND_ROD, SECOND_ROD + FIRST_ROD);
  await until(() => markedLines() === `${FIRST_ROD_LINE}`);
  assert.equal(markers()[0].condition, "pass >= 1");

  await document.save();
  await debug.step("continue");
  assert.match((await debug.topFrame()).name, /P1 – P2/);
  assert.equal(await debug.value("pass"), 1);
});

test("a breakpoint leaves with its constraint, and comes back when that is pasted", async () => {
  const { document } = await breakOnSecondRod();
  await replace(document, SECOND_ROD, "");
  await until(() => markers().length === 0);
  await replace(document, FIRST_ROD, SECOND_ROD + FIRST_ROD);
  await until(() => markedLines() === `${FIRST_ROD_LINE}`);
});
