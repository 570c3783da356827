import { ConstraintState, type Inspection } from "../../../src/protocol";
import { html } from "../../dom";
import type { ViewData } from "../../view-data";
import {
  equationsOf,
  meaningsOf,
  movesOf,
  splitSubscripts,
  tokenise,
  type Equation,
  type MovePart,
  type Token,
} from "./equations";

/** A formula of more characters takes the whole line, and leaves the column of the others narrow. */
const LONG_FORMULA = 26;

function symbol(name: string): HTMLElement {
  return html(
    "var",
    {},
    ...splitSubscripts(name).map((piece, place) => (place % 2 ? html("sub", {}, piece) : piece)),
  );
}

function typesetTokens(tokens: readonly Token[]): (HTMLElement | string)[] {
  return tokens.map(({ sort, text }) => (sort === "symbol" ? symbol(text) : text));
}

function equationRow({ name, formula, numbers, value }: Equation): HTMLElement {
  const result = html("span", { class: "result" }, "= ", html("b", {}, value));
  const substituted =
    numbers.length > 0 && html("span", { class: "muted" }, "= ", ...typesetTokens(numbers), " ");
  const long = formula.reduce((length, { text }) => length + text.length, 0) > LONG_FORMULA;
  const byName = html("span", { class: "formula" }, " = ", ...typesetTokens(formula), " ");
  const byNumber = html("span", { class: "numbers" }, substituted, result);
  return html(
    "div",
    { class: "equation", "data-term": name },
    html("span", { class: "term" }, symbol(name)),
    ...(long ? [html("span", { class: "spanning" }, byName, byNumber)] : [byName, byNumber]),
  );
}

/** Named values as two columns. One that is false is left out. */
export function valueRows(values: readonly (readonly [name: string, value: string | false])[]): HTMLElement {
  const rows = values.map(
    ([name, value]) =>
      value !== false &&
      html(
        "div",
        { class: "equation", "data-term": name },
        html("span", { class: "term" }, symbol(name)),
        html("span", { class: "spanning" }, " = ", html("b", {}, value)),
      ),
  );
  return html("div", { class: "equations" }, ...rows);
}

/** A sentence, with any formula in it set as one. */
export function typesetNote(sentence: string): HTMLElement {
  const pieces = sentence
    .split(/((?<=^| )[a-z] = [^,.]+)/)
    .map((piece, place) =>
      place % 2 === 0 ? piece : html("span", { class: "inline-formula" }, ...typesetTokens(tokenise(piece))),
    );
  return html("p", { class: "derivation-note" }, ...pieces);
}

/**
 * The lines of a projection, with their equals signs aligned, and then the inputs that no line prints.
 * A force moves nothing, so its last line is its `result`, which is kept apart to stay in sight.
 * A line for B stays with its twin for A.
 */
export function typesetTerms(
  { terms, moves, velocityChanges, state }: Inspection,
  dimension: number,
): { lines: HTMLElement[]; result: HTMLElement[] } {
  const equations = equationsOf(terms, dimension);
  const given = equations
    .filter(({ formula }) => formula.length === 0)
    .map(({ name, value }) => html("span", { "data-term": name }, symbol(name), ` = ${value} `));
  const rows = equations.filter(({ formula }) => formula.length > 0).map(equationRow);
  const [before, final] = [equations.at(-2)?.name, equations.at(-1)?.name];
  const endsInPair = before !== undefined && before.replace(/A$/, "B") === final;
  const isForce = moves.length + velocityChanges.length === 0;
  const last = isForce && state === ConstraintState.active && !endsInPair ? rows.splice(-1) : [];
  const aligned = (some: HTMLElement[]): HTMLElement[] =>
    some.length > 0 ? [html("div", { class: "equations" }, ...some)] : [];
  const inputs = given.length > 0 ? [html("div", { class: "given muted" }, "with ", ...given)] : [];
  const words = meaningsOf(terms).map(([name, meaning]) => html("span", {}, symbol(name), `: ${meaning} `));
  if (words.length > 0) inputs.push(html("div", { class: "given muted" }, ...words));
  return { lines: [...aligned(rows), ...inputs], result: aligned(last) };
}

/** What the work does: "P1 += (1, 0)". */
export function typesetMoves(inspection: Inspection, data: ViewData): HTMLElement[] {
  const typeset = ([sort, text]: MovePart): HTMLElement | string =>
    sort === "plain" ? text : sort === "value" ? html("b", {}, text) : html("span", { class: sort }, text);
  return movesOf(inspection, data).map((parts) =>
    html("span", { class: "move" }, ...parts.map(typeset), " "),
  );
}
