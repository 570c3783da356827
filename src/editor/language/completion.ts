import * as vscode from "vscode";
import { completeExpression } from "../../expressions/complete";
import { WORDS } from "../../expressions/names";
import { writeWord } from "../../formats/pwe/edit";
import { slotAt } from "../../language/completion";
import type { Offer } from "../../language/slot";
import type { SceneSymbol, Symbols } from "../../language/symbols";
import type { Item } from "../../model/model";
import { SCENE_SELECTOR, formatOf, rangeOf } from "../documents/text";
import { snippetsAt } from "./snippets";
import { summaryOf } from "./summary";
import { LARGE, type SymbolCache } from "./symbol-cache";

const MOST_OFFERED = 500;
const MOST_SEARCHED = 100_000;

/** Completes keys, their fixed values, and ids. */
export function registerCompletion(cache: SymbolCache): vscode.Disposable {
  const provideCompletionItems = async (
    document: vscode.TextDocument,
    position: vscode.Position,
    _token: vscode.CancellationToken,
    { triggerCharacter }: vscode.CompletionContext,
  ): Promise<vscode.CompletionList | undefined> => {
    const format = formatOf(document);
    const offset = document.offsetAt(position);
    const slot = offset <= LARGE && slotAt(document.getText(), format, offset);
    if (!slot) return undefined;
    if (triggerCharacter === "." && slot.expression === undefined) return undefined;
    const range = rangeOf(document, slot.span);
    if (slot.expression !== undefined)
      return inExpression(slot.expression, range, await cache.latest(document));
    const typed = document.getText(range.with({ end: position }));
    const additionalTextEdits =
      slot.commaAt === undefined ? [] : [vscode.TextEdit.insert(document.positionAt(slot.commaAt), ",")];
    // Whoever has just typed the opening quote wants to go on after the closing one.
    const staysInQuotes =
      !(triggerCharacter && typed === '"') &&
      /^".*"$/.test(document.getText(range)) &&
      typed !== "" &&
      position.isBefore(range.end);
    const place = (item: vscode.CompletionItem): vscode.CompletionItem => ({
      ...item,
      range,
      additionalTextEdits,
      ...(staysInQuotes && withinQuotes(item, range)),
    });
    const snippets = snippetsAt(slot, format);
    const offers = slot.offers.filter(
      ({ label }) => !snippets.some(({ filterText }) => filterText === label),
    );
    const fixed = [...snippets, ...offers.map((offer) => itemFor(offer, typed))].map(place);
    const symbols = slot.sorts.length > 0 && (await cache.latest(document));
    if (!symbols) return new vscode.CompletionList(fixed);
    const found = slot.sorts.flatMap((sort) =>
      sort === "builder" ? symbols.section("builders") : search(symbols, sort, typed),
    );
    const items = found.map((symbol, rank) => {
      const insertText = format === "json" ? JSON.stringify(symbol.id) : writeWord(symbol.id);
      return place({
        label: { label: symbol.id, description: summaryOf(symbols.model, symbol) },
        kind: vscode.CompletionItemKind.Variable,
        insertText,
        filterText: typed.startsWith('"') ? insertText : symbol.id,
        sortText: String(rank).padStart(4, "0"),
      });
    });
    return new vscode.CompletionList([...items, ...fixed], items.length >= MOST_OFFERED);
  };
  return vscode.languages.registerCompletionItemProvider(
    SCENE_SELECTOR,
    { provideCompletionItems },
    '"',
    ".",
  );
}

const KINDS_OF_WORDS = {
  variable: vscode.CompletionItemKind.Constant,
  value: vscode.CompletionItemKind.Variable,
  function: vscode.CompletionItemKind.Function,
  property: vscode.CompletionItemKind.Field,
};

function inExpression(
  typed: string,
  range: vscode.Range,
  symbols: Symbols | undefined,
): vscode.CompletionList {
  const found = symbols ? completeExpression(typed, symbols.model) : [];
  return new vscode.CompletionList(
    found.map(({ label, type }) => ({
      label,
      kind: KINDS_OF_WORDS[type],
      insertText: JSON.stringify(label).slice(1, -1),
      documentation: type === "variable" ? new vscode.MarkdownString(WORDS.get(label)?.help) : undefined,
      range,
    })),
  );
}

/**
 * Makes an item that is one string replace only what is between the quotes. A snippet's field ends there, and
 * VS Code ends the snippet as soon as the cursor leaves its fields.
 */
function withinQuotes(
  { insertText = "" }: vscode.CompletionItem,
  { start, end }: vscode.Range,
): Partial<vscode.CompletionItem> {
  const text = typeof insertText === "string" ? insertText : insertText.value;
  const inner = /^"((?:[^"\\]|\\.)*)"$/.exec(text)?.[1];
  if (inner === undefined) return {};
  return {
    insertText: typeof insertText === "string" ? inner : new vscode.SnippetString(inner),
    filterText: inner,
    range: new vscode.Range(start.translate(0, 1), end.translate(0, -1)),
  };
}

function itemFor({ label, isKey, snippet, help }: Offer, typed: string): vscode.CompletionItem {
  const word = label.replaceAll('"', "");
  return {
    label,
    kind: isKey ? vscode.CompletionItemKind.Property : vscode.CompletionItemKind.EnumMember,
    insertText: new vscode.SnippetString(snippet),
    filterText: typed.startsWith('"') ? `"${word}"` : word,
    documentation: help && new vscode.MarkdownString(help),
    // Where the value is still to be chosen, its choices follow at once.
    command: /[:=] \$1,?$/.test(snippet)
      ? { title: "Suggest", command: "editor.action.triggerSuggest" }
      : undefined,
  };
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
