import * as vscode from "vscode";
import type { Span } from "../../base/splices";
import { SCENE_SELECTOR, rangeOf, workspaceEdit } from "../documents/text";
import { isLarge, type SymbolCache } from "./symbol-cache";

/** Go to definition, find references, highlights and rename, for ids. */
export function registerNavigation(cache: SymbolCache): vscode.Disposable {
  const locate = (document: vscode.TextDocument, span: Span): vscode.Location =>
    new vscode.Location(document.uri, rangeOf(document, span));
  return vscode.Disposable.from(
    vscode.languages.registerDefinitionProvider(SCENE_SELECTOR, {
      async provideDefinition(document, position) {
        const found = await cache.at(document, position);
        return found?.onName ? locate(document, found.symbols.declarationOf(found.symbol)) : undefined;
      },
    }),
    vscode.languages.registerReferenceProvider(SCENE_SELECTOR, {
      async provideReferences(document, position, { includeDeclaration }) {
        const found = await cache.at(document, position);
        if (!found) return undefined;
        const { symbols, symbol } = found;
        const spans = [
          ...(includeDeclaration ? [symbols.declarationOf(symbol)] : []),
          ...symbols.referencesTo(symbol),
        ];
        return spans.map((span) => locate(document, span));
      },
    }),
    vscode.languages.registerDocumentHighlightProvider(SCENE_SELECTOR, {
      async provideDocumentHighlights(document, position) {
        if (isLarge(document)) return undefined;
        const found = await cache.at(document, position);
        if (!found?.onName) return undefined;
        const { symbols, symbol } = found;
        return [
          new vscode.DocumentHighlight(
            rangeOf(document, symbols.declarationOf(symbol)),
            vscode.DocumentHighlightKind.Write,
          ),
          ...symbols
            .referencesTo(symbol)
            .map(
              (span) =>
                new vscode.DocumentHighlight(rangeOf(document, span), vscode.DocumentHighlightKind.Read),
            ),
        ];
      },
    }),
    vscode.languages.registerRenameProvider(SCENE_SELECTOR, {
      async prepareRename(document, position) {
        const found = await cache.at(document, position);
        if (!found)
          throw new Error("Put the cursor on an id, or in a particle, body, constraint or builder.");
        const range = found.onName
          ? insideQuotes(document, found.span)
          : new vscode.Range(position, position);
        return { range, placeholder: found.symbol.builder?.id ?? found.symbol.id };
      },
      async provideRenameEdits(document, position, id) {
        const found = await cache.at(document, position);
        const plan = found?.symbols.rename(found.symbol, id);
        if (plan && "refusal" in plan) throw new Error(plan.refusal);
        return plan && workspaceEdit(document, plan.splices);
      },
    }),
  );
}

/** VS Code carries the selection into the rename box by its place in this range. */
function insideQuotes(document: vscode.TextDocument, { start, end }: Span): vscode.Range {
  const quote = document.getText()[start] === '"' ? 1 : 0;
  return rangeOf(document, { start: start + quote, end: end - quote });
}
