// Watches over a game from inside its process. It adds nothing to the game's code: a call only counts a beat.
import { getHeapStatistics } from "node:v8";
import { Worker } from "node:worker_threads";
import type { OpenModule, Site } from "../../base/user-module";
import { Instance, type Compiled, type Guard } from "../modules/instance";
import type { Compiler } from "./compiler";
import type { Fault } from "./messages";
import {
  describeExcess,
  INTERRUPTS,
  sayLastWords,
  TICK_MS,
  type Excess,
  type Interrupts,
  type Watch,
} from "./watchdog";

const CALL_SECONDS = 10;
const MOST_MEGABYTES = 2048;

export class Supervisor implements Guard, Interrupts {
  readonly seconds = Math.max(0, Number(process.env.TAUTLINE_GAME_SECONDS)) || CALL_SECONDS;
  readonly console = console;
  readonly compile: Guard["compile"];
  readonly resolveImport: Guard["resolveImport"];
  private readonly watch: Watch = {
    parent: process.ppid,
    beats: new Int32Array(new SharedArrayBuffer(4)),
    seconds: this.seconds,
    // Short of where Node itself would give up, and know no line.
    megabytes: Math.min(MOST_MEGABYTES, Math.round(getHeapStatistics().heap_size_limit / 2 ** 21)),
  };
  private instance?: Instance;
  /** The call that is under way. */
  private what?: string;
  private paused = false;
  private seenAt?: Site;

  /** @param watchdog The script of the thread that keeps watch. */
  constructor(watchdog: string, compiler: Compiler) {
    this.compile = (...file) => compiler.compile(...file);
    this.resolveImport = (...wanted) => compiler.resolveImport(...wanted);
    new Worker(watchdog, { workerData: this.watch }).unref();
    setInterval(() => this.beat(), TICK_MS).unref();
    Object.assign(process, { [Symbol.for(INTERRUPTS)]: this });
    process.on("uncaughtException", (error) => this.uncaught("code that the game left running", error));
    process.on("unhandledRejection", (error) => this.uncaught("a promise that nothing awaits", error));
    process.on("exit", () =>
      this.die({ ...this.here(), message: "the game called process.exit; leave that to Tautline" }),
    );
  }

  readonly open: OpenModule = (sources) => {
    const compiled = new Map<string, Compiled>();
    return { stoppedLoop: false, load: () => (this.instance = new Instance(sources, this, compiled)).load() };
  };

  enter(what: string): () => void {
    this.beat();
    this.what = what;
    return this.leave;
  }

  pausedFor<Result>(work: () => Result): Result {
    this.paused = true;
    try {
      return work();
    } finally {
      this.paused = false;
      this.beat();
    }
  }

  look(): void {
    this.seenAt = this.here();
  }

  stop(excess: Excess): void {
    const isOurs = this.paused || (this.what === undefined && !this.seenAt);
    if (excess === "time" && isOurs) return this.beat();
    this.die({ ...this.seenAt, message: describeExcess(excess, this.what ?? "the game", this.watch) });
  }

  private readonly leave = (): void => void (this.what = undefined);

  private beat(): void {
    this.watch.beats[0]++;
  }

  private uncaught(what: string, error: unknown): void {
    const { message = String(error), file, line } = this.instance?.located(what, error) ?? {};
    this.die({ message, file, line });
  }

  /** Nothing more of the game runs while the host comes to end it. */
  private die(fault: Fault): void {
    sayLastWords(fault);
    Atomics.wait(this.watch.beats, 0, this.watch.beats[0]);
  }

  /** The innermost of the user's lines that are running. An engine's own calls may lie deep above it. */
  private here(): Site | undefined {
    const limit = Error.stackTraceLimit;
    Error.stackTraceLimit = 200;
    const { stack = "" } = new Error();
    Error.stackTraceLimit = limit;
    return this.instance?.siteOf(stack);
  }
}
