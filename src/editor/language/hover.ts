import * as vscode from "vscode";
import { expressionFor } from "../../expressions/names";
import { helpAt } from "../../language/completion";
import type { Model } from "../../model/model";
import { Solver } from "../../solver/solver";
import type { DocumentCache } from "../documents/document-cache";
import { SCENE_SELECTOR, formatOf, rangeOf } from "../documents/text";
import { summaryOf } from "./summary";
import { LARGE, type SymbolCache } from "./symbol-cache";
import { liveSolver, valuesOf, worstOfBuilder, type Live } from "./values";

/** Shows the current values of what is under the pointer: the session's, or else those at the start. */
export function registerHover(documents: DocumentCache, cache: SymbolCache, live: Live): vscode.Disposable {
  const starts = new WeakMap<Model, Solver>();
  const startOf = (model: Model): Solver => {
    const solver = starts.get(model) ?? new Solver(model);
    starts.set(model, solver);
    return solver;
  };

  const provideHover = async (
    document: vscode.TextDocument,
    position: vscode.Position,
  ): Promise<vscode.Hover | undefined> => {
    const found = await cache.at(document, position);
    if (!found) return undefined;
    const { symbol, symbols, span, onName } = found;
    const { scene } = documents.of(document);
    const running = liveSolver(live(document), document);
    const state = running ?? (scene && startOf(scene.model));

    // Ids are the user's, so they go in as text and never as Markdown.
    const text = new vscode.MarkdownString().appendText(`${symbol.id}: ${summaryOf(symbols.model, symbol)}`);
    if (state) {
      const { item, builder } = symbol;
      const lines = item
        ? [...valuesOf(state, item)].map(([name, value]) => `${name} = ${value}`)
        : [(builder && worstOfBuilder(state, builder)) ?? ""];
      const moment = running?.last ? "Now" : "At the start";
      if (lines[0]) text.appendText(`\n${moment}: ${lines.join(" · ")}`);
    }
    return new vscode.Hover(text, onName ? rangeOf(document, span) : undefined);
  };

  return vscode.Disposable.from(
    vscode.languages.registerHoverProvider(SCENE_SELECTOR, { provideHover }),
    vscode.languages.registerHoverProvider(SCENE_SELECTOR, { provideHover: provideHelp }),
    // While debugging, VS Code shows this expression's value in place of the hover.
    vscode.languages.registerEvaluatableExpressionProvider(SCENE_SELECTOR, {
      async provideEvaluatableExpression(document, position) {
        const found = await cache.at(document, position);
        if (!found?.symbol.item) return undefined;
        const range = rangeOf(document, found.span).intersection(document.lineAt(position).range);
        return range && new vscode.EvaluatableExpression(range, expressionFor(found.symbol.id));
      },
    }),
  );
}

function provideHelp(document: vscode.TextDocument, position: vscode.Position): vscode.Hover | undefined {
  const offset = document.offsetAt(position);
  const help = offset <= LARGE && helpAt(document.getText(), formatOf(document), offset);
  return help
    ? new vscode.Hover(new vscode.MarkdownString(help.text), rangeOf(document, help.span))
    : undefined;
}
