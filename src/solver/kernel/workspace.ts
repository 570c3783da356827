import binary from "./passes.wat";

/** An instance of passes.wat with its memory. It keeps no state between calls but one plan's links. */
export interface Workspace {
  readonly doubles: Float64Array;
  readonly integers: Int32Array;
  /** The number of the plan whose links are in the memory. */
  tenant: number;
  /** If so, another plan may move in whenever this one pauses. */
  readonly shared: boolean;
  run(
    passes: number,
    lag: number,
    rows: number,
    table: number,
    flagged: number,
    deep: number,
    front: number,
    until: number,
  ): void;
  isFlat(bytes: number): number;
}

const PAGE_BYTES = 65_536;
const SHARED_BYTES = 16 * PAGE_BYTES;
/** Addresses stay positive as 32-bit integers. */
const MOST_BYTES = 2 ** 31 - PAGE_BYTES;

/** Null once it has failed to compile. */
let compiled: WebAssembly.Module | null | undefined;
let shared: Workspace | null | undefined;

/**
 * Null where there is no WebAssembly, no SIMD or no room, or a content security policy forbids it.
 *
 * A memory never shrinks, and each reserves gigabytes of addresses. So small scenes, which come by the hundred,
 * take turns in one, and a large scene gets its own, which is collected with its solver.
 */
export function workspaceFor(bytes: number): Workspace | null {
  if (bytes <= SHARED_BYTES) return (shared ??= create(SHARED_BYTES));
  return bytes <= MOST_BYTES ? create(bytes) : null;
}

function create(bytes: number): Workspace | null {
  if (compiled === null) return null;
  try {
    compiled ??= new WebAssembly.Module(binary);
    const pages = Math.ceil(bytes / PAGE_BYTES);
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    const { exports } = new WebAssembly.Instance(compiled, { kernel: { memory } });
    return {
      doubles: new Float64Array(memory.buffer),
      integers: new Int32Array(memory.buffer),
      tenant: 0,
      shared: bytes === SHARED_BYTES,
      run: exports.run as Workspace["run"],
      isFlat: exports.isFlat as Workspace["isFlat"],
    };
  } catch {
    compiled ??= null;
    return null;
  }
}
