import { fstatSync, createWriteStream } from "node:fs";
import { fileProblem } from "../base/errors";
import type { Context } from "./context";
import { Status } from "./exit";
import { printableLines } from "./print";

/** A terminal's progress line is redrawn. A log gets a line each time, so seldom. */
const PROGRESS_MS = { terminal: 500, log: 10_000 };

/** The process's own streams. A write that fails ends the process. */
export function standardStreams(): Omit<Context, "platform" | "drawSvg"> {
  const { stderr } = process;
  // Node's own stream takes a file that fills the disk halfway through a write for a success.
  const stdout = fstatSync(1).isFile() ? createWriteStream("", { fd: 1, autoClose: false }) : process.stdout;
  const err = (text: string): void => void stderr.write(`${text}\n`);
  stderr.on("error", () => undefined);
  stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may close the pipe early, which is no fault. The command's own status comes first.
    if (error.code === "EPIPE") return void setImmediate(() => process.exit());
    err(`error: cannot write to standard output: ${fileProblem(error)}`);
    process.exit(Status.problem);
  });
  return {
    err,
    out: (text) => void stdout.write(`${text}\n`),
    write: (text) =>
      new Promise((resolve) =>
        stdout.write(process.stdout.isTTY ? printableLines(text) : text, (error) => error ?? resolve()),
      ),
    progress: progressOn(stderr),
  };
}

function progressOn(stream: NodeJS.WriteStream): Context["progress"] {
  const interval = stream.isTTY ? PROGRESS_MS.terminal : PROGRESS_MS.log;
  let due: number | undefined;
  let drawn = false;
  return (describe) => {
    const now = performance.now();
    if (describe && now < (due ??= now + interval)) return;
    due = undefined;
    if (drawn) stream.write("\r\x1b[K");
    if (describe) stream.write(stream.isTTY ? describe() : `${describe()}\n`);
    drawn = stream.isTTY && describe !== null;
  };
}
