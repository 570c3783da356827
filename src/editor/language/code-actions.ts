import * as vscode from "vscode";
import type { Splice } from "../../base/splices";
import type { Scene } from "../../compile/scene";
import { spellingFixes } from "../../edits/convert";
import type { Diagnostic } from "../../formats/diagnostics";
import { entryAt } from "../../session/offsets";
import type { DocumentCache } from "../documents/document-cache";
import { SCENE_SELECTOR, workspaceEdit } from "../documents/text";
import { toDiagnostic } from "./diagnostics";

const { QuickFix, RefactorInline, SourceFixAll } = vscode.CodeActionKind;
const RESPELL_ALL = "Use Tautline's spelling everywhere";

export function registerCodeActions(documents: DocumentCache): vscode.Disposable {
  const provideCodeActions = async (
    document: vscode.TextDocument,
    range: vscode.Range,
    { only }: vscode.CodeActionContext,
  ): Promise<vscode.CodeAction[]> => {
    const { scene, diagnostics } = await documents.ready(document);
    const action = (
      title: string,
      kind: vscode.CodeActionKind,
      splices: readonly Splice[],
    ): vscode.CodeAction =>
      Object.assign(new vscode.CodeAction(title, kind), { edit: workspaceEdit(document, splices) });
    const respellings = spellingFixes(diagnostics);
    if (only && SourceFixAll.intersects(only))
      return respellings.length > 0 ? [action(RESPELL_ALL, SourceFixAll, respellings)] : [];

    const [start, end] = [document.offsetAt(range.start), document.offsetAt(range.end)];
    const here = diagnostics.filter((diagnostic) => diagnostic.start <= end && start <= diagnostic.end);
    const fixesOf = (diagnostic: Diagnostic): vscode.CodeAction[] =>
      (diagnostic.fixes ?? []).map(({ title, splices }, place) =>
        Object.assign(action(title, QuickFix, splices), {
          diagnostics: [toDiagnostic(document, diagnostic)],
          isPreferred: place === 0 && !title.startsWith("Remove"),
        }),
      );
    return [
      ...here.flatMap(fixesOf),
      ...(respellings.length > 1 && spellingFixes(here).length > 0
        ? [action(RESPELL_ALL, QuickFix, respellings)]
        : []),
      ...(scene ? refactorings(scene, start) : []),
    ];
  };
  return vscode.languages.registerCodeActionsProvider(
    SCENE_SELECTOR,
    { provideCodeActions },
    { providedCodeActionKinds: [QuickFix, RefactorInline, SourceFixAll] },
  );
}

function refactorings({ source, format }: Scene, offset: number): vscode.CodeAction[] {
  if (format !== "json" || source.entries[entryAt(source, offset)]?.sort !== "builder") return [];
  const title = "Expand builder";
  return [
    Object.assign(new vscode.CodeAction(title, RefactorInline), {
      command: { title, command: "tautline.expandBuilder" },
    }),
  ];
}
