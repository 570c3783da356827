/**
 * Messages as they cross `postMessage`. In a remote window that is a compressed socket, on which a large scene's
 * columns cost more than solving and drawing them. So a long column travels apart from its message, and without
 * what the view has already or cannot show. A small scene's messages travel as they are.
 */
import type { HostMessage } from "../messages";
import type { Planes } from "./planes";

/** The keys that lead from a message to one of its columns. */
export type Path = readonly string[];

/** Without a `form`, it is as it last came. */
export interface PackedColumn {
  readonly path: Path;
  /** `rounded` doubles travel in 32 bits, which is 7 digits. `json` is the text of a list of ids. */
  readonly form?: "exact" | "rounded" | "json";
  readonly values?: Planes;
  /** How many of the packets that went ahead hold its values. */
  readonly pieces?: number;
}

export type Packet =
  | (HostMessage & { readonly columns?: readonly PackedColumn[] })
  | { readonly type: "piece"; readonly values: Planes };

/** The same for a column of a snapshot and of a preview. */
export function keyOf(path: Path): string {
  return path.slice(1).join(" ");
}
