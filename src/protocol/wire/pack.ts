import type { HostMessage } from "../messages";
import { keyOf, type PackedColumn, type Packet, type Path } from "./packet";
import { toPlanes, type Numbers, type Planes } from "./planes";

type Found = { readonly path: Path; readonly long: Numbers | readonly string[] };

const LONG = 4096;
/** VS Code copies a packet several times in one turn of the thread. A piece holds whole vectors. */
const PIECE_BYTES = 3 * 2 ** 17;
const PACKET_BYTES = 2 * PIECE_BYTES;
/** What is only drawn, or printed to a few digits. */
const ROUNDED = ["pose", "velocity", "deltas", "errors", "forces"];
/** A pose is rounded only if it is this near the origin, in sizes of the scene. */
const NEAR = 10;
const [LEAST_FLOAT, MOST_FLOAT] = [2 ** -126, 2 ** 127];

/** The host's end. Every message must pass through it, and then through one `Unpacker`, in order. */
export class Packer {
  /** The columns that the view has as well as it ever will. */
  private readonly kept = new Map<string, Numbers>();
  private sceneSize = 0;

  /** Yields the packets to send, and nothing where it may be paused. */
  *pack(message: HostMessage): Generator<Packet | undefined, void, void> {
    if (message.type === "scene") {
      this.kept.clear();
      this.sceneSize = message.scene.runs[0].size;
    }
    const found: Found[] = [];
    const rest = withoutLongColumns(message, [], found) as HostMessage;
    if (found.length === 0) return yield message;

    const columns: PackedColumn[] = [];
    let room = PACKET_BYTES;
    for (const { path, long } of found) {
      const column = ArrayBuffer.isView(long) ? long : new TextEncoder().encode(JSON.stringify(long));
      const same = areEqual(column, this.kept.get(keyOf(path)));
      this.kept.set(keyOf(path), column);
      yield;
      if (same) {
        columns.push({ path });
        continue;
      }
      const form =
        column !== long ? "json" : this.mayRound(path[path.length - 1], column) ? "rounded" : "exact";
      const width = form === "rounded" ? Float32Array.BYTES_PER_ELEMENT : column.BYTES_PER_ELEMENT;
      const planesOf = (part: Numbers): Planes =>
        toPlanes(form === "rounded" ? new Float32Array(part) : part);
      if (width * column.length <= room) {
        room -= width * column.length;
        columns.push({ path, form, values: planesOf(column) });
        continue;
      }
      const length = PIECE_BYTES / width;
      columns.push({ path, form, pieces: Math.ceil(column.length / length) });
      for (let first = 0; first < column.length; first += length)
        yield { type: "piece", values: planesOf(column.subarray(first, first + length)) };
    }
    yield { ...rest, columns };
  }

  private mayRound(name: string, column: Numbers): boolean {
    if (!ROUNDED.includes(name) || !(column instanceof Float64Array)) return false;
    return fitsFloats(column, name === "pose" ? NEAR * this.sceneSize : MOST_FLOAT);
  }
}

/** `value` with null for each long column or list of ids, which goes to `found`. What holds none is not copied. */
function withoutLongColumns(value: object, path: Path, found: Found[]): object | null {
  if (ArrayBuffer.isView(value) || (Array.isArray(value) && typeof value[0] === "string")) {
    const long = value as Found["long"];
    if (long.length < LONG) return value;
    found.push({ path, long });
    return null;
  }
  const parts = value as Record<string, unknown>;
  let copy = parts;
  for (const key of Object.keys(parts)) {
    const part = parts[key];
    const rest = typeof part === "object" && part ? withoutLongColumns(part, [...path, key], found) : part;
    if (Object.is(rest, part)) continue;
    if (copy === parts) copy = Object.assign(Array.isArray(value) ? [] : {}, parts);
    copy[key] = rest;
  }
  return copy;
}

/** Bit for bit, as words: a loop that meets every type of array is ten times slower. */
function areEqual(a: Numbers, b: Numbers | undefined): boolean {
  if (a === b) return true;
  if (a.length !== b?.length || a.constructor !== b.constructor) return false;
  const Words = (a.byteLength | a.byteOffset | b.byteOffset) % 4 === 0 ? Int32Array : Uint8Array;
  const length = a.byteLength / Words.BYTES_PER_ELEMENT;
  const [x, y] = [a, b].map(({ buffer, byteOffset }) => new Words(buffer as ArrayBuffer, byteOffset, length));
  for (let i = 0; i < length; i++) if (x[i] !== y[i]) return false;
  return true;
}

/** Whether the largest magnitude is one that 32 bits hold, and at most `limit`. */
function fitsFloats(column: Float64Array, limit: number): boolean {
  let largest = 0;
  for (let i = 0; i < column.length; i++) if (Math.abs(column[i]) > largest) largest = Math.abs(column[i]);
  return largest <= limit && (largest === 0 || largest >= LEAST_FLOAT);
}
