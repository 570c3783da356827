import * as vscode from "vscode";
import { itemOfEntry } from "../../scene/item-keys";
import type { Entry } from "../../scene/scene";
import { firstEntryFrom } from "../../session/entry-at";
import type { Session } from "../../session/session";
import type { Solver } from "../../solver/solver";
import { SCENE_SELECTOR } from "../documents/text";
import { liveSolver, type Live } from "./live";
import { valuesOf, worstOf } from "./values";

/** A minified scene has all its entries on one line. */
const MOST_SHOWN = 300;

/** While the debugger is stopped: each constraint's error, and each particle's position, after its line. */
export function registerInlineValues(live: Live): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  const followed = new WeakSet<Session>();

  const provideInlineValues = (document: vscode.TextDocument, range: vscode.Range): vscode.InlineValue[] => {
    const session = live(document);
    if (session && !followed.has(session)) {
      followed.add(session);
      // An edit while paused changes the values without another stop.
      session.events.on((event) => event.type === "shown" && event.cause === "edit" && changed.fire());
    }
    const solver = liveSolver(session, document);
    const source = session?.revision?.scene.source;
    if (!solver || !source) return [];
    const first = firstEntryFrom(source, document.offsetAt(range.start));
    const end = document.offsetAt(range.end);
    return source.entries.slice(first, first + MOST_SHOWN).flatMap((entry) => {
      const text = entry.start <= end ? inlineText(solver, entry) : undefined;
      const at = document.positionAt(entry.start);
      return text ? new vscode.InlineValueText(new vscode.Range(at, at), text) : [];
    });
  };
  return vscode.Disposable.from(
    changed,
    vscode.languages.registerInlineValuesProvider(SCENE_SELECTOR, {
      provideInlineValues,
      onDidChangeInlineValues: changed.event,
    }),
  );
}

function inlineText(solver: Solver, entry: Entry): string | undefined {
  const item = itemOfEntry(entry);
  if (!item) return worstOf(solver, entry.firstConstraint, entry.constraintCount);
  const values = valuesOf(solver, item);
  if (item.sort === "node") return `at ${values.get("position")}`;
  // The line's end has little room, so what goes without saying is left out.
  const [state, error, force = "0"] = ["state", "error", "force"].map((name) => values.get(name));
  const active = state === "active";
  return [!active && state, (active || error !== "0") && `error ${error}`, force !== "0" && `force ${force}`]
    .filter(Boolean)
    .join(", ");
}
