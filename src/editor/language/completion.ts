import * as vscode from "vscode";
import { slotAt } from "../../scene/completion";
import type { Item } from "../../scene/model";
import { writeWord } from "../../scene/pwe/edit";
import type { SceneSymbol, Symbols } from "../../scene/symbols";
import { SCENE_SELECTOR, formatOf, rangeOf } from "../documents/text";
import { summaryOf } from "./summary";
import type { SymbolCache } from "./symbol-cache";

const MOST_OFFERED = 500;
const MOST_SEARCHED = 100_000;

/** Completes ids. Keys and their fixed values come from the schema. */
export function registerCompletion(cache: SymbolCache): vscode.Disposable {
  const provideCompletionItems = async (
    document: vscode.TextDocument,
    position: vscode.Position,
  ): Promise<vscode.CompletionList | undefined> => {
    const format = formatOf(document);
    const slot = slotAt(document.getText(), format, document.offsetAt(position));
    if (!slot) return undefined;
    const range = rangeOf(document, slot.span);
    if (slot.words) {
      const offer = (word: string): vscode.CompletionItem => ({
        label: word,
        kind: vscode.CompletionItemKind.EnumMember,
        range,
      });
      return new vscode.CompletionList(slot.words.map(offer));
    }
    const typed = document.getText(range.with({ end: position }));
    const symbols = await cache.latest(document);
    if (!symbols) return undefined;
    const found = slot.sorts.flatMap((sort) =>
      sort === "builder" ? symbols.section("builders") : search(symbols, sort, typed),
    );
    const items = found.map((symbol, place): vscode.CompletionItem => {
      const insertText = format === "json" ? JSON.stringify(symbol.id) : writeWord(symbol.id);
      return {
        label: { label: symbol.id, description: summaryOf(symbols.model, symbol) },
        kind: vscode.CompletionItemKind.Variable,
        insertText,
        filterText: typed.startsWith('"') ? insertText : symbol.id,
        sortText: String(place).padStart(4, "0"),
        range,
      };
    });
    return new vscode.CompletionList(items, items.length >= MOST_OFFERED);
  };
  return vscode.languages.registerCompletionItemProvider(SCENE_SELECTOR, { provideCompletionItems }, '"');
}

/** Written ids come first, then what the builders made. Only in a large scene does `typed` narrow them. */
function search(symbols: Symbols, sort: Item["sort"], typed: string): SceneSymbol[] {
  const { names } = sort === "node" ? symbols.model.nodes : symbols.model.constraints;
  const sections = sort === "node" ? (["particles", "bodies"] as const) : (["constraints"] as const);
  const first = sections.flatMap((section) => symbols.section(section, 1))[0]?.item?.index ?? 0;
  const wanted = names.count > MOST_OFFERED ? typed.replaceAll('"', "").toLowerCase() : "";
  const found: SceneSymbol[] = [];
  for (let turn = 0; turn < Math.min(names.count, MOST_SEARCHED) && found.length < MOST_OFFERED; turn++) {
    const index = (first + turn) % names.count;
    if (names.at(index).toLowerCase().includes(wanted)) found.push(symbols.symbolOf({ sort, index }));
  }
  return found;
}
