import { formatCount } from "../../../src/math/format";
import type { Inspection, Move } from "../../../src/protocol";
import { html } from "../../dom";
import { valueText } from "../../numbers";
import type { Moment } from "../../part";
import { equationsOf, splitSubscript, type Equation, type Token } from "./equations";

const MOST_MOVES = 4;

export function symbol(name: string): HTMLElement {
  const [base, subscript] = splitSubscript(name);
  return html("var", {}, base, subscript !== "" && html("sub", {}, subscript));
}

function typesetTokens(tokens: readonly Token[]): (HTMLElement | string)[] {
  return tokens.map(({ sort, text }) => (sort === "symbol" ? symbol(text) : text));
}

function equationRow({ name, formula, numbers, value }: Equation): HTMLElement {
  const result = html("span", { class: "result" }, " = ", html("b", {}, value));
  const working = numbers.length > 0 && html("span", { class: "muted" }, " = ", ...typesetTokens(numbers));
  return html(
    "div",
    { class: "equation", "data-term": name },
    html("span", { class: "term" }, symbol(name)),
    html("span", {}, " = ", ...typesetTokens(formula)),
    html("span", {}, working, result),
  );
}

/** The lines of a projection, with their equals signs aligned. Inputs that no line prints come first. */
export function typesetTerms({ terms }: Inspection, dimension: number): HTMLElement[] {
  const equations = equationsOf(terms, dimension);
  const given = equations
    .filter(({ formula }) => formula.length === 0)
    .map(({ name, value }) => html("span", { "data-term": name }, symbol(name), ` = ${value} `));
  const rows = equations.filter(({ formula }) => formula.length > 0).map(equationRow);
  return [
    ...(rows.length > 0 ? [html("div", { class: "equations" }, ...rows)] : []),
    ...(given.length > 0 ? [html("div", { class: "given muted" }, "with ", ...given)] : []),
  ];
}

/** What the work does: "P1 += (1, 0)". */
export function typesetMoves({ moves }: Inspection, { nodeNames, topology }: Moment): HTMLElement[] {
  const shown = moves.length > MOST_MOVES ? moves.slice(0, 1) : moves;
  const digits = topology.dimension === 3 ? 3 : 4;
  const typeset = ({ node, delta, turn }: Move): HTMLElement => {
    const name = html("span", { class: "id" }, nodeNames.at(node));
    if (topology.inverseMass[node] === 0 && delta.every((component) => component === 0)) {
      return html("span", { class: "move" }, name, html("span", { class: "muted" }, " is pinned "));
    }
    const shift = html("b", {}, valueText(delta, topology.dimension, digits));
    const rotation = turn ? [", turns ", html("b", {}, valueText(turn, 3, digits)), " rad"] : [];
    return html("span", { class: "move" }, name, " += ", shift, ...rotation, " ");
  };
  const more = moves.length - shown.length;
  const rest = more > 0 ? [html("span", { class: "muted" }, `and ${formatCount(more, "other")}`)] : [];
  return [...shown.map(typeset), ...rest];
}
