import * as vscode from "vscode";
import { SECTIONS } from "../../formats/document";
import { SCENE_SELECTOR, rangeOf } from "../documents/text";
import { summaryOf, symbolKindOf } from "./summary";
import { isLarge, type SymbolCache } from "./symbol-cache";

/** VS Code asks again after every change, and sorts what it gets on the extension host. */
const MOST_PER_SECTION = 1000;

export function registerOutline(cache: SymbolCache): vscode.Disposable {
  const provideDocumentSymbols = async (document: vscode.TextDocument): Promise<vscode.DocumentSymbol[]> => {
    const symbols = isLarge(document) ? null : await cache.of(document);
    if (!symbols) return [];
    return SECTIONS.flatMap((section) => {
      const children = symbols.section(section, MOST_PER_SECTION).map((symbol) => {
        const range = rangeOf(document, symbols.document.spanOf(symbol.path));
        const name = symbol.id.trim() || JSON.stringify(symbol.id);
        return new vscode.DocumentSymbol(
          name,
          summaryOf(symbols.model, symbol),
          symbolKindOf(symbol),
          range,
          range,
        );
      });
      if (children.length === 0) return [];
      const count = symbols.document.spansOf(section).length;
      const range = children[0].range.union(children[children.length - 1].range);
      const detail = count > MOST_PER_SECTION ? `the first ${MOST_PER_SECTION} of ${count}` : String(count);
      return Object.assign(
        new vscode.DocumentSymbol(section, detail, vscode.SymbolKind.Array, range, children[0].range),
        { children },
      );
    });
  };
  return vscode.languages.registerDocumentSymbolProvider(
    SCENE_SELECTOR,
    { provideDocumentSymbols },
    { label: "Tautline" },
  );
}
