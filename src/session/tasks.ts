/** Yields where it may be paused or dropped, or a promise to wait for. */
export type Work = Generator<void | Promise<unknown>, void, void>;

export interface Task {
  /** `motion` and `play` move the runs on show. A `load` builds new ones aside, and an `aside` only looks. */
  readonly kind: "load" | "motion" | "play" | "aside";
  readonly work: Work;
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
    private readonly breathe = (): Promise<void> => delay(0),
  ) {}

  /** Short work is done before this returns, if nothing is ahead of it. */
  add(task: Task): void {
    this.queue = [...this.queue.filter(({ kind }) => kind !== "aside"), task];
    if (!this.pumping) void this.pump();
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
        (wait ?? this.breathe()).then(() => resolve(), resolve);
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
      try {
        const step = task.work.next();
        if (step.done) this.drop((other) => other === task);
        else if (step.value && this.queue[0] === task) return step.value;
      } catch (error) {
        this.drop((other) => other === task);
        this.listener.failed(task, error);
      }
    }
  }
}
