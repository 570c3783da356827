import type { Sliced } from "../base/slices";

/** Yields where it may be paused or dropped, or a promise to wait for. */
export type Work<Result = void> = Generator<void | Promise<unknown>, Result, void>;

export interface Task {
  /**
   * `motion` and `play` move the runs on show. A `load` builds new ones aside. An `aside` only looks, and gives way
   * to any other task. A `copy` looks too, but every other task waits for it.
   */
  readonly kind: "load" | "move" | "play" | "background" | "snapshot";
  readonly work: Work<unknown>;
  /** Takes what the work returns. */
  readonly use?: (result: never) => void;
  /** What to show if it takes long. */
  readonly progress?: () => { title: string; share: number };
}

export interface TaskListener {
  progress(progress: { title: string; share: number } | null): void;
  failed(task: Task, error: unknown): void;
}

export function delay(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

export const SLICE_MS = 8;
const PROGRESS_MS = 150;

/** Does a session's work in turn, a few milliseconds at a time, so that the thread is never held for long. */
export class Tasks {
  private queue: Task[] = [];
  private pumping = false;
  private waiters: { isDone: () => boolean; resolve: () => void }[] = [];
  /** Ends the wait for a promise whose task has been dropped. */
  private wake: (() => void) | null = null;

  constructor(
    private readonly listener: TaskListener,
    private readonly yieldToHost = (): Promise<void> => delay(0),
  ) {}

  /** Short work is done before this returns, if nothing is ahead of it. */
  add(task: Task): void {
    this.queue = [...this.queue.filter(({ kind }) => kind !== "background"), task];
    this.start();
  }

  /** Copies something out of the runs before they move again. A short copy is used before this returns. */
  snapshot<Copy>(work: Sliced<Copy>, use: (copy: Copy) => void): void {
    const task: Task = { kind: "snapshot", work, use };
    const place = this.queue.findLastIndex(({ kind }) => kind === "snapshot") + 1;
    this.queue = this.queue.toSpliced(place, 0, task);
    const deadline = performance.now() + SLICE_MS;
    while (this.queue[0] === task) {
      this.advance(task);
      if (performance.now() > deadline) break;
    }
    if (!this.queue.includes(task)) return;
    if (this.pumping) this.wake?.();
    else void delay(0).then(() => this.start());
  }

  has(...kinds: Task["kind"][]): boolean {
    return this.queue.some(({ kind }) => kinds.includes(kind));
  }

  drop(unwanted: (task: Task) => boolean): void {
    const [current] = this.queue;
    this.queue = this.queue.filter((task) => !unwanted(task));
    if (this.queue[0] !== current) this.wake?.();
  }

  /** Resolves once no task of these kinds is left. */
  finished(...kinds: Task["kind"][]): Promise<void> {
    const isDone = (): boolean => !this.has(...kinds);
    return isDone() ? Promise.resolve() : new Promise((resolve) => this.waiters.push({ isDone, resolve }));
  }

  private start(): void {
    if (!this.pumping) void this.pump();
  }

  private async pump(): Promise<void> {
    this.pumping = true;
    let reportedAt = performance.now();
    while (this.queue.length > 0) {
      const wait = this.runSlice();
      this.waiters = this.waiters.filter(({ isDone, resolve }) => !isDone() || void resolve());
      if (this.queue.length === 0) break;
      if (performance.now() - reportedAt > PROGRESS_MS) {
        reportedAt = performance.now();
        this.listener.progress(this.queue[0].progress?.() ?? null);
      }
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        (wait ?? this.yieldToHost()).then(() => resolve(), resolve);
      });
    }
    this.pumping = false;
    this.waiters.splice(0).forEach(({ resolve }) => resolve());
    this.listener.progress(null);
  }

  /** Works until the slice is spent or the queue is empty, or returns what a task waits for. */
  private runSlice(): Promise<unknown> | void {
    const deadline = performance.now() + SLICE_MS;
    while (this.queue.length > 0 && performance.now() < deadline) {
      const [task] = this.queue;
      const wait = this.advance(task);
      if (wait && this.queue[0] === task) return wait;
    }
  }

  /** Does a task up to its next yield, and returns what it waits for. */
  private advance(task: Task): Promise<unknown> | void {
    try {
      const step = task.work.next();
      if (!step.done) return step.value;
      this.drop((other) => other === task);
      task.use?.(step.value as never);
    } catch (error) {
      this.drop((other) => other === task);
      this.listener.failed(task, error);
    }
  }
}
