// Opens a module in a process that it shares: its loops report to a watchdog, and its output is taken over call by call.
import { Console } from "node:console";
import { Writable } from "node:stream";
import type { OpenModule } from "../../base/user-module";
import { compile, resolveImport } from "./compile";
import { Instance, type Compiled, type Guard } from "./instance";
import { Watchdog } from "./watchdog";

export const openModule: OpenModule = (sources, seconds) => {
  const watchdog = new Watchdog(seconds);
  const compiled = new Map<string, Compiled>();
  return {
    get stoppedLoop() {
      return watchdog.tripped;
    },
    load: (print) => new Instance(sources, guardOf(watchdog, print), compiled).load(),
  };
};

function guardOf(watchdog: Watchdog, print: (text: string) => void): Guard {
  const output = new Writable({ write: (chunk: Buffer, _, done) => done(void print(chunk.toString())) });
  return {
    seconds: watchdog.seconds,
    console: new Console(output),
    compile: (...file) => compile(...file, true),
    resolveImport,
    pausedFor: (work) => watchdog.pausedFor(work),
    hookFor: (file) => watchdog.hookFor(file),
    enter() {
      watchdog.restart();
      const { stdout, stderr } = process;
      const own = [stdout.write, stderr.write];
      stdout.write = stderr.write = output.write.bind(output);
      return () => ([stdout.write, stderr.write] = own);
    },
  };
}
