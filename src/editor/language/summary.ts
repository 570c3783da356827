import * as vscode from "vscode";
import { KINDS } from "../../constraints/registry";
import type { SceneSymbol } from "../../language/symbols";
import { formatCount, formatVector } from "../../math/format";
import { vectorAt } from "../../math/vec3";
import type { Model } from "../../model/model";

/** What a symbol is, in a few words: "rod P0 – P1", "pin at (0, 0)". */
export function summaryOf({ nodes, constraints, dimension }: Model, { item, builder }: SceneSymbol): string {
  if (!item) {
    const made = formatCount((builder?.product.positions.length ?? 0) / 3, "particle");
    return `${builder?.builder.name}: ${made}, ${formatCount(builder?.constraintCount ?? 0, "constraint")}`;
  }
  const { index } = item;
  if (item.sort === "node") {
    const motion = nodes.bodies[index - nodes.particleCount]?.motion;
    const what = motion ? `${motion} body` : nodes.inverseMass[index] === 0 ? "pin" : "particle";
    return `${what} at ${formatVector(vectorAt(nodes.pose, index), dimension)}`;
  }
  const ends = constraints.ends.subarray(constraints.endStart[index], constraints.endStart[index + 1]);
  // One with an error has no ends, and no kind that could be trusted.
  if (ends.length === 0) return "constraint";
  const joined =
    ends.length > 3
      ? `of ${formatCount(ends.length, "particle")}`
      : Array.from(ends, (node) => nodes.names.at(node)).join(" – ");
  const { name, motor } = KINDS[constraints.kind[index]];
  return `${name} ${joined}${motor ? ", with a motor" : ""}`;
}

export function symbolKindOf({ item }: SceneSymbol): vscode.SymbolKind {
  if (!item) return vscode.SymbolKind.Constructor;
  return item.sort === "node" ? vscode.SymbolKind.Variable : vscode.SymbolKind.Interface;
}
