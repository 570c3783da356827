import { greatest } from "d3";
import { formatCount } from "../../../src/math/format";
import { norm } from "../../../src/math/vec3";
import type { Inspection, Move, Term } from "../../../src/protocol";
import { motionOf } from "../../names";
import { valueText } from "../../numbers";
import type { ViewData } from "../../view-data";

export interface Token {
  /** A `symbol` is a variable's name. `text` is operators, brackets and the names of functions. */
  readonly sort: "symbol" | "number" | "text";
  readonly text: string;
}

/** name = formula = numbers = value. `numbers` is empty where it would only repeat a neighbour. */
export interface Equation {
  readonly name: string;
  readonly formula: readonly Token[];
  readonly numbers: readonly Token[];
  readonly value: string;
}

/** A `{term}`, or a word that no bracket follows, such as pB. */
const NAME = /\{([^{}]+)\}|(\p{L}[\p{L}\d]*)(?![\p{L}\d(])/gu;
/** A longer substitution is harder to follow than the lines that it comes from. */
const MOST_CHARACTERS = 84;

/** One equation for each computed term, and for each input that no equation prints. */
export function equationsOf(terms: readonly Term[], dimension: number): Equation[] {
  const values = new Map<string, Float64Array>();
  const printed = new Set<string>();
  const equations = terms.map(({ name, value, formula }): Equation => {
    const text = termText(value, dimension);
    const tokens = formula === null ? [] : tokenise(formula);
    const numbers = substitute(tokens, operands(tokens, values, value, dimension), text);
    if (numbers.length > 0) for (const token of tokens) printed.add(token.text);
    values.set(name, value);
    return { name, formula: tokens, numbers, value: text };
  });
  return equations.filter(({ name, formula }) => formula.length > 0 || !printed.has(name));
}

const sizeOf = (value: Float64Array): number => Math.hypot(...value);

/** A vector's rounding dust is left out, and in 3D a digit too: its lines would be twice as long. */
export function termText(value: Float64Array, dimension: number, digits?: number): string {
  const dust = 1e-12 * sizeOf(value);
  const shown = value.map((component) => (Math.abs(component) < dust && dust < Infinity ? 0 : component));
  return valueText(shown, dimension, digits ?? (value.length > 1 && dimension === 3 ? 3 : 4));
}

export function tokenise(formula: string): Token[] {
  const tokens: Token[] = [];
  let end = 0;
  for (const match of formula.matchAll(NAME)) {
    if (match[2] && isProse(formula, match.index, match[2])) continue;
    tokens.push({ sort: "text", text: formula.slice(end, match.index) });
    tokens.push({ sort: "symbol", text: match[1] ?? match[2] });
    end = match.index + match[0].length;
  }
  tokens.push({ sort: "text", text: formula.slice(end) });
  return tokens.filter(({ text }) => text !== "");
}

/** Whether a word is one of several in a row, as in "angle from {a} to {b}". */
function isProse(formula: string, at: number, word: string): boolean {
  const joined =
    /[\p{L}}][ -]$/u.test(formula.slice(0, at)) || /^[ -][\p{L}{]/u.test(formula.slice(at + word.length));
  return joined && /^\p{Ll}{2,}$/u.test(word);
}

/** The known terms of a formula as text. A difference gets the digits that it needs not to read 1 − 1 = 3e−9. */
function operands(
  tokens: readonly Token[],
  values: ReadonlyMap<string, Float64Array>,
  result: Float64Array,
  dimension: number,
): Map<string, string> {
  const isSum = tokens.every(({ sort, text }) => sort === "symbol" || /^ [+−] $/.test(text));
  const subtracts = tokens.some(({ text }) => text.includes(" − "));
  const known = tokens.map(({ text }) => values.get(text)).filter((value) => value !== undefined);
  const texts = new Map<string, string>();
  for (const { text: name } of tokens) {
    const value = values.get(name);
    if (!value) continue;
    // What is left of it: the sum, or inside a longer formula its distance from the operand most like it.
    const gaps = known
      .filter((other) => subtracts && other.length === value.length)
      .map((other) => sizeOf(other.map((part, axis) => part - value[axis])));
    const left = isSum ? sizeOf(result) : Math.min(...gaps.filter((gap) => gap > 0));
    const lost = Math.ceil(Math.log10(sizeOf(value) / left));
    const cancels = lost > 2 && Number.isFinite(lost);
    texts.set(name, termText(value, dimension, cancels ? Math.min(17, lost + 3) : undefined));
  }
  return texts;
}

function substitute(tokens: readonly Token[], values: ReadonlyMap<string, string>, result: string): Token[] {
  const symbols = tokens.filter(({ sort }) => sort === "symbol");
  if (symbols.length === 0 || symbols.some(({ text }) => !values.has(text))) return [];
  const numbers = tokens.map((token, place): Token => {
    const value = token.sort === "symbol" ? values.get(token.text) : undefined;
    if (value === undefined) return token;
    const squared = tokens[place + 1]?.text.startsWith("²") && /^[^(]*[e−]/.test(value);
    const bare =
      !squared && (!value.startsWith("−") || place === 0 || /[(|,]\s*$/.test(tokens[place - 1].text));
    return { sort: "number", text: bare ? value : `(${value})` };
  });
  const text = numbers.map((token) => token.text).join("");
  return text === result || text.length > MOST_CHARACTERS ? [] : numbers;
}

export type MovePart = readonly [sort: "id" | "plain" | "muted" | "value", text: string];

const MOST_MOVES = 3;

/** What the work does to each node, as in "P1 += (1, 0)" or "P1: v += (1, 0)". Of many moves, only the largest. */
export function movesOf(inspection: Inspection, { nodeNames, topology, run }: ViewData): MovePart[][] {
  const isImpulse = inspection.velocityChanges.length > 0;
  const moves = isImpulse ? inspection.velocityChanges : inspection.moves;
  const reach = ({ delta }: Move): number => norm(delta[0], delta[1], delta[2]);
  const shown = moves.length > MOST_MOVES ? [greatest(moves, reach) ?? moves[0]] : moves;
  const describe = ({ node, delta, turn }: Move): MovePart[] => {
    const name: MovePart = ["id", nodeNames.at(node)];
    if ((run.current ?? topology).inverseMass[node] === 0 && delta.every((component) => component === 0)) {
      const held = node < topology.particleCount ? "pinned" : motionOf(topology, run, node);
      return [name, ["muted", ` is ${held}`]];
    }
    const shift: MovePart[] = [
      name,
      ["plain", isImpulse ? ": v += " : " += "],
      ["value", termText(delta, topology.dimension)],
    ];
    if (!turn) return shift;
    const angle = termText(turn.subarray(topology.dimension === 2 ? 2 : 0), 3);
    if (isImpulse) return [...shift, ["plain", ", ω += "], ["value", angle]];
    return [...shift, ["plain", ", turns "], ["value", angle], ["plain", " rad"]];
  };
  const more = moves.length - shown.length;
  const rest: MovePart[][] =
    more > 0 ? [[["muted", `and ${formatCount(more, isImpulse ? "smaller change" : "smaller move")}`]]] : [];
  return [...shown.map(describe), ...rest, ...frictionOf(inspection.terms)];
}

function frictionOf(terms: readonly Term[]): MovePart[][] {
  const [trial, grip] = ["trial", "grip"].map((wanted) => terms.find(({ name }) => name === wanted));
  if (!trial || !grip) return [];
  const slides = sizeOf(trial.value) > grip.value[0];
  return [[["plain", slides ? "Friction is at its limit" : "Friction holds"]]];
}

const MEANINGS: Readonly<Record<string, string>> = {
  tA: "where it touches A's link, from 0 to 1",
  tB: "where it touches B's link, from 0 to 1",
  slide: "how far A has slid over B",
  Wt: "the inverse mass along the surface",
  λt: "friction's push so far",
  Pt: "friction's impulse so far",
  trial: "what would stop the slide",
  pressed: "the push along n so far",
  Pn: "the impulse along n so far",
  grip: "the most that friction can give",
};

/** Words for those of a contact's terms that no formula explains. */
export function meaningsOf(terms: readonly Term[]): [name: string, meaning: string][] {
  // AVBD's grip is a share, and has no formula.
  return terms
    .filter(({ name, formula }) => name in MEANINGS && (name !== "grip" || formula !== null))
    .map(({ name }) => [name, MEANINGS[name]]);
}

/** The pieces of a name, of which every second is a subscript: "rB×n" is r, B and ×n. */
export function splitSubscripts(name: string): string[] {
  return name.split(/(?<=^[^A-Z]+|^[AC-Z])([AB][12]?|(?<=[a-z])C)(?!\p{L})/u);
}
