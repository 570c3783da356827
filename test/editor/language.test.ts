import assert from "node:assert/strict";
import * as vscode from "vscode";
import { openScene, replace, test, until, write } from "../support/editor";
import { Debugger } from "../support/editor-debug";
import { FIRST_ROD_LINE, TWO_RODS } from "../support/two-rods";

const ask = <T = any>(what: string, ...args: unknown[]) =>
  vscode.commands.executeCommand<T>(`vscode.execute${what}`, ...args);
const problems = (document: vscode.TextDocument) =>
  vscode.languages
    .getDiagnostics(document.uri)
    .map(({ range, message }) => `${document.getText(range)}: ${message}`);

/** The position just inside the end of the first `part`. */
const inside = (document: vscode.TextDocument, part: string) =>
  document.positionAt(document.getText().indexOf(part) + part.length - 1);

async function hoverOn(document: vscode.TextDocument, part: string) {
  const hovers = await ask<vscode.Hover[]>("HoverProvider", document.uri, inside(document, part));
  return hovers
    .flatMap(({ contents }) => contents.map((content: any) => content.value.replaceAll("&nbsp;", " ")))
    .join("\n");
}

async function offered(document: vscode.TextDocument, part: string) {
  const { items } = await ask<vscode.CompletionList>(
    "CompletionItemProvider",
    document.uri,
    inside(document, part),
  );
  return items
    .filter(({ kind }) => kind !== vscode.CompletionItemKind.Snippet)
    .map(({ label }) => (typeof label === "string" ? label : label.label));
}

async function act(document: vscode.TextDocument, part: string, title: string) {
  const at = inside(document, part);
  vscode.window.activeTextEditor!.selection = new vscode.Selection(at, at);
  const actions = await ask<vscode.CodeAction[]>(
    "CodeActionProvider",
    document.uri,
    new vscode.Range(at, at),
  );
  const { edit, command } =
    actions.find((action) => action.title === title) ??
    assert.fail(`No "${title}" among ${actions.map((action) => action.title)}`);
  await (edit ? vscode.workspace.applyEdit(edit) : vscode.commands.executeCommand(command!.command));
}

test("keys are completed and explained by type", async () => {
  const { document } = await openScene(
    `{ "solver": { "method": "Jacobi", "passes": "3" }, "particles": [{ "pos": { "x": 0, "y": 0 } }, { "position": [1, 0], "mass": null }],
       "builders": [{ "type": "chain", "from": [0, 0], "to": [1, 0], "links": 2, "link": { } }], // a comment
       "constraints": [{ "type": "spring", "a": 0, "b": 1, "stiffness": 5,   }] }`,
  );
  await until(async () => (await offered(document, '"stiffness": 5,  ')).includes("dampingMode"));
  assert(!(await offered(document, '"stiffness": 5,  ')).includes("compliance"));
  assert((await offered(document, '"link": { ')).includes("compliance"));
  assert((await offered(document, '"method": "J')).includes('"jacobi-averaged"'));
  assert((await offered(document, '"type": "sp')).includes('"rope"'));
  assert.match(await hoverOn(document, '"stiffness"'), /in N\/m/);
});

test("bending and drives have snippets, completion and hover", async () => {
  const { document } = await openScene(
    `{ "world": { "collisions": "all" }, "bodies": [{ "position": [0, 5] }],
       "particles": [{ "id": "hook", "position": [0, 0], "pinned": true }, { "position": [1, 0] }, { "position": [1, 1] }],
       "constraints": [ { "id": "knee", "type": "angle", "particles": [0, 1, 2] }, { "id": "axle", "type": "hinge", "a": "hook", "b": "B0", "motor": { "speed": 9,  } }],
       "events": [  { "frame": 1, "oscillate": "hook", "amplitude": [1, 0], "period": 1 }] }`,
  );
  await until(async () => (await offered(document, '"speed": 9, ')).includes("maxForce"));
  assert((await offered(document, '"oscillate": "h')).some((label) => label.includes("hook")));
  assert.match(await hoverOn(document, '"knee"'), /angle hook – P1 – P2/);
  assert.match(await hoverOn(document, '"axle"'), /with a motor/);
  for (const [part, wanted] of [
    ['"constraints": [ ', ["angle", "range", "motor"]],
    ['"events": [ ', ["oscillate", "slowFrame"]],
  ] as const) {
    const { items } = await ask<vscode.CompletionList>(
      "CompletionItemProvider",
      document.uri,
      inside(document, part),
    );
    for (const word of wanted)
      assert(
        items.some(({ filterText }) => filterText === word),
        word,
      );
  }
});

test("a plain JSON file that is opened as a scene has the same help, and can be formatted", async () => {
  const { document } = await openScene('{ "solver": { "passes": 2,   } }', "plain.json");
  await vscode.commands.executeCommand("tautline.openAsScene");
  assert((await offered(document, "2,  ")).includes("substeps"));
  assert.match(await hoverOn(document, '"passes"'), /Defaults to `8`/);
  const edit = new vscode.WorkspaceEdit();
  edit.set(
    document.uri,
    await ask("FormatDocumentProvider", document.uri, { tabSize: 2, insertSpaces: true }),
  );
  await vscode.workspace.applyEdit(edit);
  assert.match(document.getText(), /^{\n +"solver": {\n +"passes": 2,\n/);
});

test("a mistake is squiggled as it is typed, and a quick fix mends it", async () => {
  const { document } = await openScene(TWO_RODS);
  await replace(document, '"b": "P1"', '"b": "P7"');
  await until(() => problems(document).join() === '"P7": no particle P7; did you mean P1?');
  assert.deepEqual(await offered(document, '"P7"'), ["P0", "P1", "P2"]);
  await act(document, '"P7"', 'Write "P1"');
  assert.equal(document.getText(), TWO_RODS);
  await until(() => problems(document).length === 0);
});

test("one action brings another engine's words to ours", async () => {
  const { document } = await openScene(
    TWO_RODS.replaceAll("length", "restLength").replace("pinned", "static"),
  );
  await act(document, '"static"', "Use Tautline's spelling everywhere");
  assert.equal(document.getText(), TWO_RODS);
});

test("ids have definitions, references, renaming and an outline", async () => {
  const { document } = await openScene(TWO_RODS);
  const at = inside(document, '"b": "P1"');
  const lines = async (what: string) =>
    (await ask<vscode.Location[]>(what, document.uri, at)).map(({ range }) => range.start.line);
  assert.deepEqual(await lines("DefinitionProvider"), [4]);
  assert.deepEqual(await lines("ReferenceProvider"), [4, FIRST_ROD_LINE, FIRST_ROD_LINE + 1]);
  const outline = (await ask<vscode.DocumentSymbol[]>("DocumentSymbolProvider", document.uri)).flatMap(
    ({ children }) => children,
  );
  assert(outline.some(({ name, detail }) => name === "c1" && detail === "rod P1 – P2"));

  await assert.rejects(async () => ask("DocumentRenameProvider", document.uri, at, "P2"), /taken/);
  await vscode.workspace.applyEdit(await ask("DocumentRenameProvider", document.uri, at, "left hand"));
  assert.equal(document.getText(), TWO_RODS.replaceAll("P1", "left hand"));
});

test("hovers follow the debugger", async () => {
  const { document } = await openScene(TWO_RODS);
  assert.match(await hoverOn(document, '"b": "P1"'), /At the start: position = \\\(2, 0\\\)/);
  const debug = await Debugger.start();
  await debug.step("next");
  await debug.step("next");
  assert.match(await hoverOn(document, '"b": "P1"'), /Now: position = \\\(1\\?\.5, 0\\\)/);
});

test("an id is only text in a hover", async () => {
  const { document } = await openScene(TWO_RODS.replaceAll("P1", "<img onerror=x> [a](command:b)"));
  assert.match(await hoverOn(document, "<img"), /\\\[a\\\]\\\(command:b\\\)/);
});

test("a new scene is sound, and its builder expands in one undoable edit", async () => {
  await vscode.commands.executeCommand("tautline.newScene", "Chain");
  const { document } = vscode.window.activeTextEditor!;
  const text = document.getText();
  assert.deepEqual([document.isUntitled, document.languageId], [true, "tautline-scene"]);
  await act(document, '"links"', "Expand builder");
  assert.match(
    document.getText(),
    /"id": "chain.link\[19\]", "a": "chain\[19\]",\n +"b": "chain\[20\]", "length": 0.2/,
  );
  assert.doesNotMatch(document.getText(), /builders/);
  await vscode.commands.executeCommand("undo");
  await until(() => document.getText() === text);
});

test("a joint file has its own diagnostics and fixes, and converts to a scene", async () => {
  const { document } = await openScene(
    "world {\n  entity a { dynamic = false }\n}\nsystems { joint { on = a; other = tip; length = 1 } }\n",
    "x.pwe",
  );
  await until(() => problems(document).join() === "tip: no entity tip; declare it in world");
  await act(document, "tip", "Declare tip");
  assert.deepEqual(await offered(document, "other = t"), ["a", "tip"]);
  await write("x.scene.json", "{}");
  await vscode.commands.executeCommand("tautline.convertToScene");
  const converted = vscode.window.activeTextEditor!.document;
  assert.match(converted.uri.path, vscode.env.remoteName ? /^Untitled-/ : /x-2\.scene\.json$/);
  assert.deepEqual(JSON.parse(converted.getText()).constraints, [
    { type: "distance", a: "a", b: "tip", length: 1 },
  ]);
});
