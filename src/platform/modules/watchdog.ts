import { ModuleError } from "../../base/user-module";

/** Under the worker's own limit, which catches what this cannot but knows no line. */
export const CALL_SECONDS = 3;
const TURNS_PER_LOOK = 4096;

/** Stops a call into the user's code that goes on too long, and tells which loop is to blame. */
export class Watchdog {
  /** Whether it has had to. More calls would only take as long again. */
  tripped = false;
  private deadline = Infinity;
  private turns = 0;
  /** For each file, how often each line's loop has gone round since it last ended. */
  private readonly streaks = new Map<string, number[]>();

  constructor(readonly seconds = CALL_SECONDS) {}

  restart(): void {
    this.deadline = Date.now() + 1000 * this.seconds;
    for (const streaks of this.streaks.values()) streaks.length = 0;
  }

  /** For work that is not the user's, such as compiling. */
  pausedFor<Result>(work: () => Result): Result {
    const start = Date.now();
    const result = work();
    this.deadline += Date.now() - start;
    return result;
  }

  hookFor(file: string): (line: number, goesOn: unknown) => unknown {
    const streaks: number[] = [];
    this.streaks.set(file, streaks);
    return (line, goesOn) => {
      streaks[line] = goesOn ? (streaks[line] ?? 0) + 1 : 0;
      if (++this.turns % TURNS_PER_LOOK === 0 && Date.now() > this.deadline) throw this.blame();
      return goesOn;
    };
  }

  private blame(): ModuleError {
    this.tripped = true;
    const [{ file, line }] = [...this.streaks]
      .flatMap(([file, streaks]) => streaks.flatMap((streak, line) => ({ file, line, streak })))
      .sort((a, b) => b.streak - a.streak);
    const message = `this loop was still running after ${this.seconds} s, and was stopped; is it an endless loop?`;
    return new ModuleError(message, file, line);
  }
}
