/**
 * Snapshots as they cross `postMessage`. In a remote window that is a compressed socket, on which a large
 * scene's columns cost more than solving and drawing them. So a long column travels without what the view has
 * already or cannot show: it is left out if it has not changed, has no z if it is flat, and is rounded to 32 bits,
 * which is 7 digits. Small scenes travel as they are.
 */
import type { HostMessage } from "./messages";
import type { RunSnapshot } from "./snapshot";

type Column = Float64Array | Int32Array | Uint8Array;

/** Stands where a column was. */
type Packed =
  | { readonly packed: "same" }
  | { readonly packed: "flat" | "full"; readonly values: Float32Array | Float64Array };

const LONG = 4096;
/** A pose is rounded only if it is this near the origin, in sizes of the scene. */
const NEAR = 10;
const LEAST_FLOAT = 2 ** -126;

const NAMES = ["pose", "velocity", "deltas", "errors", "forces", "states", "order", "figureStart"] as const;

/** A snapshot message with each of its runs' columns exchanged. `key` names the same column in every snapshot. */
function mapColumns(
  message: Extract<HostMessage, { type: "snapshot" }>,
  change: (column: Column | Packed, key: string, name: string) => Column | Packed,
): HostMessage {
  const runs = message.snapshot.runs.map((run, place) => {
    const columns = NAMES.map((name) => [name, change(run[name], `${place} ${name}`, name)]);
    const { heat } = run.passes;
    const passes = {
      ...run.passes,
      heat: heat && { ...heat, constraints: change(heat.constraints, `${place} heat`, "heat") },
    };
    return { ...run, ...Object.fromEntries(columns), passes } as RunSnapshot;
  });
  return { ...message, snapshot: { ...message.snapshot, runs } };
}

/** The host's end. Every message must pass through it, and then through one `unpacker`, in order. */
export function packer(): (message: HostMessage) => unknown {
  /** The columns that the view has as well as it ever will. */
  const held = new Map<string, Column>();
  let reach = 0;
  return (message) => {
    if (message.type === "scene") {
      held.clear();
      reach = NEAR * message.scene.runs[0].size;
    }
    if (message.type !== "snapshot") return message;
    return mapColumns(message, (column, key, name) => {
      if (!ArrayBuffer.isView(column) || column.length < LONG) return column;
      if (areEqual(column, held.get(key))) return { packed: "same" };
      held.set(key, column);
      if (!(column instanceof Float64Array)) return column;
      const rounds = fitsFloats(column, name === "pose" ? reach : 2 ** 127);
      return shrink(column, rounds ? Float32Array : Float64Array);
    });
  };
}

/** The view's end. It gives null for a snapshot that was meant for the page before a reload. */
export function unpacker(): (message: unknown) => HostMessage | null {
  let held: Map<string, Column> | null = null;
  return (packed) => {
    const message = packed as HostMessage;
    if (message.type === "scene") held = new Map();
    if (message.type !== "snapshot") return message;
    const known = held;
    return (
      known &&
      mapColumns(message, (column, key) => {
        if (ArrayBuffer.isView(column)) known.set(key, column);
        else if (column.packed !== "same") known.set(key, expand(column.values, column.packed === "flat"));
        return known.get(key) as Column;
      })
    );
  };
}

function areEqual(a: Column, b: Column | undefined): boolean {
  if (a.length !== b?.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** Whether the largest magnitude is one that 32 bits hold, and at most `limit`. */
function fitsFloats(column: Float64Array, limit: number): boolean {
  let largest = 0;
  for (let i = 0; i < column.length; i++) if (Math.abs(column[i]) > largest) largest = Math.abs(column[i]);
  return largest <= limit && (largest === 0 || largest >= LEAST_FLOAT);
}

function shrink(column: Float64Array, Type: Float32ArrayConstructor | Float64ArrayConstructor): Packed {
  let flat = column.length % 3 === 0;
  for (let i = 2; flat && i < column.length; i += 3) flat = column[i] === 0;
  if (!flat) return { packed: "full", values: new Type(column) };
  const values = new Type((2 * column.length) / 3);
  for (let i = 0, j = 0; j < values.length; i += 3, j += 2) {
    values[j] = column[i];
    values[j + 1] = column[i + 1];
  }
  return { packed: "flat", values };
}

function expand(values: Float32Array | Float64Array, flat: boolean): Float64Array {
  if (!flat) return new Float64Array(values);
  const column = new Float64Array((3 * values.length) / 2);
  for (let i = 0, j = 0; j < values.length; i += 3, j += 2) {
    column[i] = values[j];
    column[i + 1] = values[j + 1];
  }
  return column;
}
