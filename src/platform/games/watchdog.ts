// A thread of a game's process, which goes on when the game's own thread is stuck.
import { writeSync } from "node:fs";
import type { Session } from "node:inspector";
import { setTimeout } from "node:timers/promises";
import { LAST_WORDS_FD, type Fault } from "./messages";

export interface Watch {
  /** The host's process. */
  readonly parent: number;
  /** One number, which changes for as long as the game's thread gets on. */
  readonly beats: Int32Array;
  readonly seconds: number;
  readonly megabytes: number;
}

export type Excess = "time" | "memory";

/** What the game's thread is interrupted to do. `process` has it under the key `INTERRUPTS`. */
export interface Interrupts {
  /** Takes note of the line that it is at. */
  look(): void;
  /** Says its last words, with that line. */
  stop(excess: Excess): void;
}
export const INTERRUPTS = "tautline.interrupts";

export const TICK_MS = 100;
/** What a tick counts for in a thread that is blocked, and so takes none of the processor's time. */
const BLOCKED_MS = 10;
/** A function that has not returned after so long is the one that loops. */
const RETURN_MS = 500;
const MOST_STEPS = 100;
const STOP_MS = 5000;

export function describeExcess(excess: Excess, what: string, { seconds, megabytes }: Watch): string {
  return excess === "memory"
    ? `${what} took more than ${megabytes} MB of memory, and was stopped; does something grow without end?`
    : `${what} was still running after ${seconds} s, and was stopped; is it an endless loop? If it is only slow, raise TAUTLINE_GAME_SECONDS`;
}

/** The host ends the process when it hears them. */
export function sayLastWords(fault: Fault): void {
  writeSync(LAST_WORDS_FD, `${JSON.stringify(fault)}\n`);
}

export async function keepWatch(watch: Watch): Promise<void> {
  const { parent, beats, seconds, megabytes } = watch;
  setInterval(() => process.ppid === parent || process.kill(process.pid, "SIGKILL"), TICK_MS);
  const ceiling = process.memoryUsage.rss() + megabytes * 2 ** 20;
  for (let stillFor = 0; ;) {
    const beat = Atomics.load(beats, 0);
    const isStill = (): boolean => beat === Atomics.load(beats, 0);
    const spent = await tick();
    stillFor = isStill() ? stillFor + spent : 0;
    const excess = process.memoryUsage.rss() > ceiling ? "memory" : stillFor > 1000 * seconds ? "time" : null;
    if (!excess) continue;
    const isDue = (): boolean => excess === "memory" || isStill();
    // Without an inspector, or in a call to the system, there is no telling the line.
    await stopAtLine(excess, isDue).catch(() => {});
    if (isDue()) return sayLastWords({ message: describeExcess(excess, "the game", watch) });
  }
}

/** Resolves to the processor's time that it took, as the clock also runs while a machine is busy or asleep. */
async function tick(): Promise<number> {
  const before = process.cpuUsage();
  await setTimeout(TICK_MS);
  const { user, system } = process.cpuUsage(before);
  return Math.max(BLOCKED_MS, Math.min(TICK_MS, (user + system) / 1000));
}

async function stopAtLine(excess: Excess, isDue: () => boolean): Promise<void> {
  const session = new (await import("node:inspector")).Session();
  session.connectToMainThread();
  if (excess === "time") await lookForLoop(session, isDue);
  else interrupt(session, "look()");
  if (isDue()) interrupt(session, `stop("${excess}")`);
  if (isDue()) await setTimeout(STOP_MS);
  session.disconnect();
}

/** Steps out of one function after another, until one does not return. */
async function lookForLoop(session: Session, isStill: () => boolean): Promise<void> {
  let [quietFor, steps] = [0, 0];
  session.on("Debugger.paused", () => {
    quietFor = 0;
    interrupt(session, "look()");
    if (++steps < MOST_STEPS) session.post("Debugger.stepOut");
  });
  session.post("Debugger.enable");
  session.post("Debugger.pause");
  while (quietFor < RETURN_MS && isStill()) {
    const spent = await tick();
    quietFor += spent;
  }
}

function interrupt(session: Session, call: string): void {
  session.post("Runtime.evaluate", { expression: `process[Symbol.for("${INTERRUPTS}")].${call}` });
}
