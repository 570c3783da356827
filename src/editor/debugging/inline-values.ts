import * as vscode from "vscode";
import type { Entry } from "../../compile/scene";
import { itemOfEntry } from "../../session/item-keys";
import { firstEntryFrom } from "../../session/offsets";
import type { Session } from "../../session/session";
import type { RunState } from "../../solver/run-source";
import { sameUri } from "../documents/uris";
import { liveSolver, valuesOf, worstOf, worstOfBuilder } from "../language/values";
import type { OpenScene } from "../scenes/open-scene";

/** A minified scene has all its entries on one line. */
const MOST_SHOWN = 300;
/** A scrub or a scroll asks for many redraws. */
const GATHER_MS = 30;

/**
 * While the debugger is stopped: each constraint's error, and each particle's position, after its line.
 * VS Code's own inline values need a chosen frame in the text, and a quiet stop has none.
 */
export function showInlineValues(scene: OpenScene): vscode.Disposable {
  const { window } = vscode;
  const style = window.createTextEditorDecorationType({
    after: {
      color: new vscode.ThemeColor("editor.inlineValuesForeground"),
      backgroundColor: new vscode.ThemeColor("editor.inlineValuesBackground"),
      margin: "0 0 0 1ch",
    },
  });
  let timer: ReturnType<typeof setTimeout> | undefined;
  const redraw = (): void => {
    timer ??= setTimeout(() => {
      timer = undefined;
      for (const editor of window.visibleTextEditors)
        if (sameUri(editor.document.uri, scene.uri) || scene.game?.fileOf(editor.document.uri))
          editor.setDecorations(style, valuesIn(editor, scene));
    }, GATHER_MS);
  };
  return vscode.Disposable.from(
    style,
    {
      dispose: scene.session.events.on(
        (event) => (event.type !== "shown" || event.cause !== "play") && redraw(),
      ),
    },
    window.onDidChangeVisibleTextEditors(redraw),
    window.onDidChangeTextEditorVisibleRanges(redraw),
    vscode.workspace.onDidChangeConfiguration(redraw),
    { dispose: () => clearTimeout(timer) },
  );
}

function valuesIn(editor: vscode.TextEditor, { session, game }: OpenScene): vscode.DecorationOptions[] {
  const { document } = editor;
  const wanted = vscode.workspace.getConfiguration("debug", document).get("inlineValues");
  if (session.controller.motion === "playing" || wanted === "off" || wanted === false) return [];
  const lines = game ? gameValues(session, game.fileOf(document.uri)) : sceneValues(session, editor);
  return [...lines].map(([line, texts]) => {
    const { end } = document.lineAt(line).range;
    return { range: new vscode.Range(end, end), renderOptions: { after: { contentText: texts.join("; ") } } };
  });
}

/** After each line that made joints, the worst of them. */
function gameValues({ state, revision, document }: Session, file = ""): Map<number, string[]> {
  const game = revision?.scene.game;
  if (!state || !game) return new Map();
  const joints = new Map<number, number[]>();
  for (const index of state.schedule.positional) {
    const [site] = game.sitesOf({ sort: "constraint", index });
    if (site?.file === file && site.line && !joints.get(site.line)?.push(index))
      joints.set(site.line, [index]);
  }
  return new Map(
    [...joints].flatMap(([made, constraints]) => {
      const { line } = document.gameLines.now(game.sources, { file, line: made });
      return line ? [[line - 1, [worstOf(state, constraints)]]] : [];
    }),
  );
}

function sceneValues(
  session: Session,
  { document, visibleRanges }: vscode.TextEditor,
): Map<number, string[]> {
  const state = liveSolver(session, document);
  const source = session.revision?.scene.source;
  const lines = new Map<number, string[]>();
  if (!state || !source) return lines;
  for (const { start, end } of visibleRanges) {
    const first = firstEntryFrom(source, document.offsetAt(start.with({ character: 0 })));
    for (const entry of source.entries.slice(first, first + MOST_SHOWN)) {
      const line = roomiestLine(document, entry);
      // The line that the editor's edge cuts is not among the visible ones.
      const text = line >= start.line - 1 && line <= end.line + 1 && inlineText(state, entry);
      if (text) lines.set(line, [...(lines.get(line) ?? []), text]);
    }
  }
  return lines;
}

/** The shortest of an entry's first lines, so that what follows it is in sight in a narrow editor. */
function roomiestLine(document: vscode.TextDocument, { start, end }: Entry): number {
  const [first, last] = [start, end].map((offset) => document.positionAt(offset).line);
  const width = (line: number): number => document.lineAt(line).text.length;
  let best = first;
  for (let line = first + 1; line <= Math.min(last, first + 3); line++)
    if (width(line) < width(best)) best = line;
  return best;
}

function inlineText(state: RunState, entry: Entry): string | undefined {
  const item = itemOfEntry(entry);
  if (!item) return worstOfBuilder(state, entry);
  const values = valuesOf(state, item);
  if (item.sort === "node") return `at ${values.get("position")}`;
  // The line's end has little room, so what goes without saying is left out.
  const [standing, error, force = "0"] = ["state", "error", "force"].map((name) => values.get(name));
  const active = standing === "active";
  return [
    !active && standing,
    (active || error !== "0") && `error ${error}`,
    force !== "0" && `force ${force}`,
  ]
    .filter(Boolean)
    .join(", ");
}
