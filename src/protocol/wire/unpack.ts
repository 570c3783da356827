import type { HostMessage } from "../messages";
import { keyOf, type PackedColumn, type Packet, type Path } from "./packet";
import { fromPlanes, type Numbers, type Planes } from "./planes";

type Column = Numbers | readonly string[];

/** The view's end. */
export class Unpacker {
  private readonly kept = new Map<string, Column>();
  private readonly pieces: Planes[] = [];

  /** Null for a piece, and for a message that rests on what a page before this one was sent. */
  unpack(packet: Packet): HostMessage | null {
    if (packet.type === "piece") {
      this.pieces.push(packet.values);
      return null;
    }
    const { columns = [], ...message } = packet;
    const pieces = this.pieces.splice(0);
    if (pieces.length !== columns.reduce((sum, column) => sum + (column.pieces ?? 0), 0)) return null;
    if (message.type === "scene") this.kept.clear();
    for (const { path, form, values, pieces: count = 0 } of columns) {
      const planes = values ? [values] : pieces.splice(0, count);
      if (form) this.kept.set(keyOf(path), decode(form, fromPlanes(planes)));
      const column = this.kept.get(keyOf(path));
      if (!column) return null;
      place(message, path, column);
    }
    return message;
  }
}

function decode(form: PackedColumn["form"], numbers: Numbers): Column {
  if (form === "json") return JSON.parse(new TextDecoder().decode(numbers)) as string[];
  return form === "rounded" ? new Float64Array(numbers) : numbers;
}

function place(message: object, path: Path, column: Column): void {
  type Parts = Record<string, unknown>;
  const holder = path.slice(0, -1).reduce((parts, key) => parts[key] as Parts, message as Parts);
  holder[path[path.length - 1]] = column;
}
