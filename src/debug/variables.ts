import type { DebugProtocol } from "@vscode/debugprotocol";
import { GLOBALS, expressionFor } from "../expressions/names";
import { propertiesOf } from "../expressions/properties";
import { formatValue, isItem, type Value } from "../expressions/value";
import { formatNumber } from "../math/format";
import { findItem, nameOf, type Item } from "../scene/model";
import { Phase } from "../solver/cursor";
import type { Solver } from "../solver/solver";
import { localValues } from "./locals";

/** What a `variablesReference` stands for. It is read anew each time, so it follows edits. */
export type Container =
  | { readonly type: "locals" | "solver" | "particles" | "bodies" | "constraints" }
  | { readonly type: "item"; readonly item: Item }
  | { readonly type: "vector"; readonly parts: readonly number[]; readonly expression: string };

/** For a client that does not page. */
const MOST_UNPAGED = 10_000;
const READ_ONLY: DebugProtocol.VariablePresentationHint = { attributes: ["readOnly"] };

export class Variables {
  private readonly containers: Container[] = [];
  private readonly references = new Map<string, number>();

  /** References last until the next stop. */
  clear(): void {
    this.containers.length = 0;
    this.references.clear();
  }

  container(reference: number): Container | undefined {
    return this.containers[reference - 1];
  }

  scopes(solver: Solver): DebugProtocol.Scope[] {
    const { phase } = solver.at;
    const work = phase === Phase.pass ? "Projection" : phase === Phase.forces ? "Force" : "Phase";
    const scope = (name: string, container: Container): DebugProtocol.Scope => ({
      name,
      variablesReference: this.referTo(container),
      expensive: false,
    });
    const lists = (["Particles", "Bodies", "Constraints"] as const).flatMap((name) => {
      const type = name.toLowerCase() as Lowercase<typeof name>;
      const { count } = listOf(solver, type);
      return count > 0 ? [{ ...scope(name, { type }), indexedVariables: count }] : [];
    });
    return [
      ...(phase === Phase.done ? [] : [{ ...scope(work, { type: "locals" }), presentationHint: "locals" }]),
      ...lists,
      scope("Solver", { type: "solver" }),
    ];
  }

  list(
    solver: Solver,
    { variablesReference, filter, start: asked = 0, count }: DebugProtocol.VariablesArguments,
  ): DebugProtocol.Variable[] {
    const container = this.container(variablesReference);
    const start = Math.max(0, Math.floor(asked) || 0);
    if (!container) return [];
    const { type } = container;
    if (type === "particles" || type === "bodies" || type === "constraints") {
      const list = listOf(solver, type);
      const length = filter === "named" ? 0 : Math.min(count || MOST_UNPAGED, list.count - start);
      return Array.from({ length }, (_, place) => {
        const item = { sort: list.sort, index: list.first + start + place };
        const id = nameOf(solver.model, item);
        return this.variable(solver, id, item, expressionFor(id));
      });
    }
    return filter === "indexed"
      ? []
      : this.named(solver, container).slice(start, count ? start + count : undefined);
  }

  /** 0 for a value with no parts. */
  referenceOf(solver: Solver, value: Value, expression: string): number {
    if (typeof value !== "object") return 0;
    if (isItem(value)) return this.referTo({ type: "item", item: value });
    return this.referTo({ type: "vector", parts: value.slice(0, solver.model.dimension), expression });
  }

  private named(solver: Solver, container: Container): DebugProtocol.Variable[] {
    switch (container.type) {
      case "locals":
        return [...localValues(solver)].map(([name, value]) =>
          this.variable(solver, name, value, findItem(solver.model, name) ? undefined : name),
        );
      case "vector":
        return container.parts.map((part, axis) =>
          this.variable(solver, "xyz"[axis], part, `${container.expression}.${"xyz"[axis]}`),
        );
      case "item":
        return this.properties(solver, container.item);
      default: {
        const { method, order, omega } = solver.model.solver;
        const counters = [...GLOBALS].map(([name, { evaluate }]) =>
          this.variable(solver, name, evaluate({ solver, constraint: -1 }), name),
        );
        const settings = {
          method,
          order: typeof order === "string" ? order : "a list",
          omega: formatNumber(omega),
        };
        return [
          ...counters,
          ...Object.entries(settings).map(([name, value]) => this.variable(solver, name, value)),
        ];
      }
    }
  }

  private properties(solver: Solver, item: Item): DebugProtocol.Variable[] {
    const { model, system } = solver;
    if (item.index >= (item.sort === "node" ? system.nodeCount : system.count)) return [];
    const hidden = ["position", "velocity"];
    if (model.dimension === 2) hidden.push("z", "vz");
    if (!model.world) hidden.push("vx", "vy", "vz", "speed");
    if (item.index < system.particleCount) hidden.push("angularVelocity");
    const owner = expressionFor(nameOf(model, item));
    return [...propertiesOf(item.sort)].flatMap(([name, { read }]) => {
      const value = read(solver, item.index);
      const lacking = name === "length" && Number.isNaN(value);
      return hidden.includes(name) || lacking ? [] : [this.variable(solver, name, value, `${owner}.${name}`)];
    });
  }

  private variable(
    solver: Solver,
    name: string,
    value: Value,
    evaluateName?: string,
  ): DebugProtocol.Variable {
    return {
      name,
      value: formatValue(value, solver),
      evaluateName,
      variablesReference: this.referenceOf(solver, value, evaluateName ?? name),
      presentationHint: READ_ONLY,
    };
  }

  private referTo(container: Container): number {
    const key =
      container.type === "vector"
        ? `${container.expression} ${container.parts.join()}`
        : JSON.stringify(container);
    if (!this.references.has(key)) this.references.set(key, this.containers.push(container));
    return this.references.get(key) ?? 0;
  }
}

function listOf(
  { system }: Solver,
  type: "particles" | "bodies" | "constraints",
): { sort: Item["sort"]; first: number; count: number } {
  if (type === "constraints") return { sort: "constraint", first: 0, count: system.count };
  if (type === "particles") return { sort: "node", first: 0, count: system.particleCount };
  return { sort: "node", first: system.particleCount, count: system.nodeCount - system.particleCount };
}
