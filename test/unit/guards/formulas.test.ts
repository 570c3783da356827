import { readdirSync, readFileSync } from "node:fs";
import ts from "typescript";
import { expect, it } from "vitest";
import { evaluate, minus, plus, size, times } from "./formula-reader";
import { CONTACT_SCENES, FLIGHT, scenesWith } from "./formula-scenes";
import { driven, groupFormulas, nodesOf, pairSymbols, twisted } from "./formula-symbols";
import { isTaken, KIND_LABELS, METHODS, MISTAKES, openStepper } from "./stepper";

const SOLVERS = [
  ...METHODS.flatMap((method) => [{ method }, { method, omega: 0.8 }]),
  { method: "impulses", baumgarte: 0.3, warmStart: 0.7 },
  { warmStart: 0.7, omega: 0.8 },
  { method: "jacobi", warmStart: 0.7, chebyshev: 0.8, passes: 3 },
  ...MISTAKES.map((mistake) => ({ mistakes: [mistake] })),
];
const SCENES = [{}, { stiffness: 0.6 }, { compliance: 2e-4 }]
  .flatMap((soft) => Object.entries(scenesWith(soft)))
  .concat(Object.entries(CONTACT_SCENES));

/** Each work item of a scene's first frames: what the view shows of it, and the nodes before and after. */
function* workOf(scene, solver, ticks) {
  const text = JSON.stringify({ ...scene, solver: { passes: 2, ...solver } });
  if (!isTaken(text)) return;
  const stepper = openStepper(text, "json", {});
  let after = nodesOf(scene, stepper.state());
  for (;;) {
    const [shown, before, where] = [stepper.shown(), after, `${JSON.stringify(solver)}, ${stepper.where()}`];
    if (!stepper.step(ticks)) return;
    after = nodesOf(scene, stepper.state());
    yield { ...shown, before, after, where, kind: stepper.kinds[shown.constraint] };
  }
}

const valuesOf = (terms) => Object.fromEntries(terms.map(({ name, value }) => [name, value]));

/** Every line that has been evaluated, as "name = formula", and the first fault of each that has one. */
class Ledger {
  readonly lines = new Set<string>();
  readonly notes = new Set<string>();
  readonly faults = new Map<string, string>();

  check(line, where, shown, workOut) {
    this.lines.add(line);
    try {
      const value = workOut();
      const agrees = size(minus(value, shown)) <= 1e-6 * size(shown) + 1e-11;
      if (!agrees && !(Number.isNaN(size(value)) && Number.isNaN(size(shown)))) {
        throw new Error(`gives ${value}, not ${shown}`);
      }
    } catch (error) {
      if (!this.faults.has(line)) this.faults.set(line, `${line}: ${error.message} (${where})`);
    }
  }
}

function checkTerms(ledger, scene, solver, { terms, constraint, nodes, before, where }) {
  const keys = scene.constraints?.[constraint];
  const all = valuesOf(terms);
  let ends = keys?.a
    ? [keys.a, keys.b].map((end) => before.find(({ id }) => id === end))
    : nodes.map((node) => before[node]);
  const weighed = solver.mistakes?.includes("equal-split")
    ? before.map((node) => ({ ...node, w: 1 }))
    : before;
  const asWeighed = (end) => (end.inverseInertia[0] ? end : weighed.find(({ id }) => id === end.id));
  const wholes = {
    "nothing after the first pass": () => 0,
    ...(keys &&
      !keys.a &&
      keys.type !== "angle" &&
      groupFormulas(weighed, keys, scene.particles[0].position.length)),
  };
  const earlier = {};
  let symbols;
  for (const { name, value, formula } of terms) {
    // A name such as rA×n is its own formula.
    const text = formula ?? (name.includes("×") ? name.replace(/n$/, "{n}") : null);
    if (text !== null) {
      const lookup = (token) => earlier[token] ?? (symbols ??= pairSymbols(ends, all, keys))[token];
      ledger.check(`${name} = ${text}`, where, value, wholes[text] ?? (() => evaluate(text, lookup)));
    }
    earlier[`{${name}}`] = value;
    if (name !== "twist" && name !== "drive") continue;
    ends =
      name === "drive"
        ? driven(ends.map(asWeighed), keys, value)
        : [twisted(ends[0], value), twisted(ends[1], times(-1, value))];
    symbols = undefined;
  }
}

/** A phase states its formulas in a sentence. They are applied in turn to each free particle. */
function checkPhases(ledger, solver) {
  let [forces, starts] = [{}, []];
  for (const { terms, note, constraint, before, after, where } of workOf(FLIGHT, solver, 3)) {
    const values = valuesOf(terms);
    if (values.forceOnA) {
      const { a, b } = FLIGHT.constraints[constraint];
      forces[a] = plus(forces[a] ?? [0, 0, 0], values.forceOnA);
      forces[b] = minus(forces[b] ?? [0, 0, 0], values.forceOnA);
    }
    if (constraint >= 0) continue;
    const equations = [...note.matchAll(/(?<=^| )([a-z]) = ([^,.]+)/g)];
    const predicts = "g" in values;
    if (predicts) starts = before.map(({ p }, node) => ({ previous: p, predicted: after[node].p }));
    before.forEach(({ id, p, v, w }, node) => {
      if (w === 0) return;
      const symbols = { ...values, ...starts[node], p, v, w, F: forces[id] ?? [0, 0, 0] };
      for (const [line, name, formula] of equations) {
        ledger.check(
          line,
          where,
          after[node][name],
          () => (symbols[name] = evaluate(formula, (it) => symbols[it])),
        );
      }
    });
    if (predicts) forces = {};
    ledger.notes.add(note);
  }
}

function checkAll() {
  const [ledger, kinds, notes] = [new Ledger(), new Set(), new Set<string>()];
  for (const solver of SOLVERS) {
    checkPhases(ledger, solver);
    for (const [name, scene] of SCENES) {
      for (const work of workOf(scene, solver, name === "coincident" ? 1 : 2)) {
        checkTerms(ledger, scene, solver, { ...work, where: `${name}, ${work.where}` });
        kinds.add(work.kind);
        if (work.constraint < 0) notes.add(work.note);
      }
    }
  }
  return { ledger, kinds, notes };
}

let checked;

it("shows only formulas that give the value beside them", () => {
  const { ledger, kinds, notes } = (checked ??= checkAll());
  expect([...ledger.faults.values()]).toEqual([]);
  expect(KIND_LABELS.filter((kind) => !kinds.has(kind))).toEqual([]);
  expect([...notes].filter((note) => note.includes(" = ") && !ledger.notes.has(note))).toEqual([]);
});

/** The texts in a source file that are formulas or parts of one, as patterns: `${...}` stands for anything. */
function formulasIn(path) {
  const source = readFileSync(path, "utf8");
  if (!/^src.(constraints|solver)/.test(path) && !source.includes(".term(")) return [];
  const found = [];
  const patternOf = (node) => {
    if (ts.isStringLiteralLike(node)) return node.text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    if (!ts.isTemplateExpression(node)) return null;
    const pieces = [node.head, ...node.templateSpans.map(({ literal }) => literal)];
    return pieces.map(({ text }) => patternOf(ts.factory.createStringLiteral(text))).join(".*");
  };
  const visit = (node, parent?) => {
    const pattern = patternOf(node);
    const isArgument = parent?.expression?.name?.text === "term" && parent.arguments[2] === node;
    if (pattern && isArgument) found.push(`^${patternOf(parent.arguments[0]) ?? ".*"} = ${pattern}$`);
    else if (pattern && /\\\{[^\s"]+\\\}|[−·∙∗√Σ∇⁻]/.test(pattern)) found.push(pattern);
    ts.forEachChild(node, (child) => visit(child, node));
  };
  visit(ts.createSourceFile(path, source, ts.ScriptTarget.Latest));
  return found.map((pattern) => ({ path, pattern }));
}

it("reaches every formula that is written in the source", () => {
  const { ledger } = (checked ??= checkAll());
  const lines = [...ledger.lines, ...ledger.notes];
  const written = readdirSync("src", { recursive: true })
    .filter((name) => name.endsWith(".ts"))
    .flatMap((name) => formulasIn(`src/${name}`));
  expect(written.length).toBeGreaterThan(60);
  expect(written.filter(({ pattern }) => !lines.some((line) => new RegExp(pattern).test(line)))).toEqual([]);
});
