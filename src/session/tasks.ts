import type { Sliced } from "../base/slices";
import type { Status } from "../protocol";
import { delay, pump, runSlice, type Work } from "./pump";

export interface Task {
  /**
   * `move` and `play` move the runs on show. A `load` builds new ones beside them. A `background` task only looks,
   * and gives way to any other. A `snapshot` looks too, but every other task waits for it. An `idle` task works on a
   * copy, and goes on whenever there is no other.
   */
  readonly kind: "load" | "move" | "play" | "background" | "snapshot" | "idle";
  /** Lets it be cancelled apart from the rest of its kind. */
  label?: "replay" | "scrub" | "drag" | "forecast";
  /** A request is waiting behind it, so it should end where it is if it takes long. */
  hurried?: boolean;
  readonly work: Work<unknown>;
  /** Takes what the work returns. */
  readonly use?: (result: never) => void;
  /** What to show if it takes long. */
  readonly progress?: () => Status["progress"];
}

type Name = Task["kind"] | NonNullable<Task["label"]>;

export interface TaskListener {
  progress(progress: Status["progress"]): void;
  failed(task: Task, error: unknown): void;
}

const PROGRESS_MS = 150;

function isAnyOf(names: readonly Name[], { kind, label }: Task): boolean {
  return names.some((name) => name === kind || name === label);
}

/** A session's queue: all that moves or copies its runs, done in turn. */
export class Tasks {
  private queue: Task[] = [];
  private pumping = false;
  private progressAt = 0;
  private waiters: { names: readonly Name[]; resolve: () => void }[] = [];
  /** Ends the pause between two slices, when another task has come to the front. */
  private wake?: () => void;

  constructor(
    private readonly listener: TaskListener,
    private readonly yieldToHost = (): Promise<void> => delay(0),
  ) {}

  /** The task in hand. */
  get current(): Task {
    return this.queue[0];
  }

  /** Short work is done before this returns, if nothing is ahead of it. `announce` is called before it begins. */
  add(task: Task, announce?: () => void): void {
    const idle = this.queue.filter(({ kind }) => kind === "idle");
    const ahead = this.queue.filter(
      ({ kind }) => kind !== "idle" && (kind !== "background" || task.kind === "idle"),
    );
    const isIdling = this.queue[0]?.kind === "idle";
    this.queue = [...ahead, task, ...idle];
    announce?.();
    if (isIdling) this.wake?.();
    this.start();
  }

  /** For the task in hand: waits for another, which can be cancelled alone. Returns whether that got to its end. */
  *subtask(task: Omit<Task, "use">): Sliced<boolean> {
    let done = false;
    this.queue.unshift({ ...task, use: () => (done = true) });
    yield;
    return done;
  }

  /** Copies something out of the runs before they move again. A short copy is used before this returns. */
  snapshot<Copy>(work: Sliced<Copy>, use: (copy: Copy) => void): void {
    const task: Task = { kind: "snapshot", work, use };
    this.queue.splice(this.queue.findLastIndex(({ kind }) => kind === "snapshot") + 1, 0, task);
    runSlice(this.workWhile(() => this.queue[0] === task));
    if (this.pumping) this.wake?.();
    else if (this.queue.includes(task)) void delay(0).then(() => this.start());
  }

  has(...names: Name[]): boolean {
    return this.queue.some((task) => isAnyOf(names, task));
  }

  /** The one way to stop work: it leaves the queue, and is never resumed. */
  cancel(...names: Name[]): void {
    const [current] = this.queue;
    this.queue = this.queue.filter((task) => !isAnyOf(names, task));
    if (this.queue[0] !== current) this.wake?.();
  }

  hurry(): void {
    for (const task of this.queue) task.hurried = true;
  }

  /** Resolves once no such task is left. */
  finished(...names: Name[]): Promise<void> {
    if (!this.has(...names)) return Promise.resolve();
    return new Promise((resolve) => this.waiters.push({ names, resolve }));
  }

  private start(): void {
    if (!this.pumping) void pump(this.workThrough(), undefined, (wait) => this.pause(wait));
  }

  private *workThrough(): Work {
    [this.pumping, this.progressAt] = [true, performance.now()];
    yield* this.workWhile(() => this.queue.length > 0);
    this.pumping = false;
    this.releaseWaiters();
    this.listener.progress(null);
  }

  private *workWhile(more: () => boolean): Work {
    while (more()) {
      const [task] = this.queue;
      const wait = this.advance(task);
      if (more()) yield this.queue[0] === task ? wait : undefined;
    }
  }

  /** Does a task up to its next yield, and returns what it waits for. */
  private advance(task: Task): Promise<unknown> | void {
    const remove = (): void => void (this.queue = this.queue.filter((other) => other !== task));
    try {
      const step = task.work.next();
      if (!step.done) return step.value;
      remove();
      task.use?.(step.value as never);
    } catch (error) {
      remove();
      this.listener.failed(task, error);
    }
  }

  private pause(wait: Promise<unknown> | void): Promise<unknown> {
    this.releaseWaiters();
    if (performance.now() > this.progressAt + PROGRESS_MS) {
      this.progressAt = performance.now();
      this.listener.progress(this.queue[0].progress?.() ?? null);
    }
    return new Promise((resolve) => {
      this.wake = (): void => resolve(null);
      (wait ?? this.yieldToHost()).then(resolve, resolve);
    });
  }

  private releaseWaiters(): void {
    this.waiters = this.waiters.filter(({ names, resolve }) => this.has(...names) || void resolve());
  }
}
