import { WAITING_BYTES, assemble, type Formula, type Run } from "./assemble";

const PAGE_BYTES = 65_536;
const SMALL_BYTES = 16 * PAGE_BYTES;
const SHARED_BYTES = 4 * SMALL_BYTES;
/** Addresses stay positive as 32-bit integers. */
const MOST_BYTES = 2 ** 31 - 4 * PAGE_BYTES;

const modules = new Map<Formula, WebAssembly.Module[]>();
/** Null where WebAssembly or its SIMD is missing, or a content security policy forbids it. */
let shared: Workspace | null | undefined;

/** A memory that plans take room in. */
export class Workspace {
  readonly doubles: Float64Array;
  readonly integers: Int32Array;
  /** Counts up whenever it is full, and all who had room in it must move in again. */
  era = 0;
  private used = WAITING_BYTES;
  private readonly memory: WebAssembly.Memory;
  private readonly runs = new Map<WebAssembly.Module, Run>();

  constructor(bytes: number) {
    const pages = Math.ceil((WAITING_BYTES + bytes) / PAGE_BYTES);
    this.memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    this.doubles = new Float64Array(this.memory.buffer);
    this.integers = new Int32Array(this.memory.buffer);
  }

  /** If so, another plan may take the room of one that pauses. */
  get isShared(): boolean {
    return this === shared;
  }

  /** Returns the address. */
  allot(bytes: number): number {
    if (this.used + bytes > this.doubles.byteLength) [this.used, this.era] = [WAITING_BYTES, this.era + 1];
    this.used += bytes;
    return this.used - bytes;
  }

  /** Each is compiled once. */
  runnerOf(formula: Formula, traits: number): Run {
    const variants = modules.get(formula) ?? [];
    modules.set(formula, variants);
    const module = (variants[traits] ??= new WebAssembly.Module(assemble(formula, traits)));
    const imports = { kernel: { memory: this.memory } };
    const run = this.runs.get(module) ?? (new WebAssembly.Instance(module, imports).exports.run as Run);
    this.runs.set(module, run);
    return run;
  }
}

const TRIAL: Formula = { places: 1, numbers: 1, changes: ([at], less) => [{ at, less }] };

/**
 * Null where no kernel can run, or there is no room.
 *
 * A memory never shrinks, and each reserves gigabytes of addresses. So small scenes, which come by the hundred,
 * share one, and a large scene gets its own, which is collected with its solver.
 */
export function workspaceFor(bytes: number): Workspace | null {
  if (shared === undefined) shared = create(SHARED_BYTES);
  if (!shared || bytes <= SMALL_BYTES) return shared;
  return bytes <= MOST_BYTES ? create(bytes) : null;
}

function create(bytes: number): Workspace | null {
  try {
    const workspace = new Workspace(bytes);
    workspace.runnerOf(TRIAL, 0);
    return workspace;
  } catch {
    return null;
  }
}
