// Runs a user's module, so it belongs in a worker or a process of its own. Their own files are compiled from the
// text at hand, which may be unsaved, and Node loads their packages.
import { Console } from "node:console";
import { createRequire, isBuiltin } from "node:module";
import { dirname, resolve } from "node:path";
import { Writable } from "node:stream";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { runInThisContext } from "node:vm";
import { codeOf } from "../../base/errors";
import { ModuleError, type ModuleSources, type OpenModule, type UserModule } from "../../base/user-module";
import { IMPORT_HOOK, LOOP_HOOK, compile, jiti } from "./compile";
import { candidatePaths } from "./sources";
import { Watchdog } from "./watchdog";

type Body = (this: unknown) => unknown;
type Compiled = (...scope: unknown[]) => Body;

const SCOPE = ["module", "exports", "require", "__filename", "__dirname", "console", IMPORT_HOOK, LOOP_HOOK];
const LOADING = "loading the file";

export const openModule: OpenModule = (sources, seconds) => {
  const watchdog = new Watchdog(seconds);
  const compiled = new Map<string, Compiled>();
  return {
    get stoppedLoop() {
      return watchdog.tripped;
    },
    load: (print) => new Instance(sources, watchdog, compiled, print).load(),
  };
};

class Instance implements UserModule {
  exports: unknown;
  private readonly modules = new Map<string, { exports: unknown }>();
  private readonly output: Writable;
  private readonly console: Console;

  constructor(
    readonly sources: ModuleSources,
    private readonly watchdog: Watchdog,
    private readonly compiled: Map<string, Compiled>,
    print: (text: string) => void,
  ) {
    this.output = new Writable({ write: (chunk: Buffer, _, done) => done(void print(chunk.toString())) });
    this.console = new Console(this.output);
  }

  async load(): Promise<this> {
    const { entry } = this.sources;
    const { seconds } = this.watchdog;
    const leave = this.enter();
    let timer: NodeJS.Timeout | undefined;
    try {
      const loading = this.importOwn(entry);
      const message = `${LOADING} was still waiting after ${seconds} s; does it await something that never comes?`;
      const late = new Promise(
        (_, reject) => (timer = setTimeout(reject, 1000 * seconds, new ModuleError(message, entry))),
      );
      this.exports = await Promise.race([loading, late]);
      return this;
    } catch (error) {
      throw this.located(LOADING, error);
    } finally {
      clearTimeout(timer);
      leave();
    }
  }

  call<Result>(what: string, work: () => Result): Result {
    const leave = this.enter();
    try {
      return work();
    } catch (error) {
      throw this.located(what, error);
    } finally {
      leave();
    }
  }

  /** Starts the clock, and takes over the process's output. Returns what gives that back. */
  private enter(): () => void {
    this.watchdog.restart();
    const { stdout, stderr } = process;
    const own = [stdout.write, stderr.write];
    stdout.write = stderr.write = this.output.write.bind(this.output);
    return () => ([stdout.write, stderr.write] = own);
  }

  private async importOwn(file: string): Promise<unknown> {
    await this.evaluate(file, true);
    return this.modules.get(file)?.exports;
  }

  private evaluate(file: string, async: boolean): unknown {
    if (this.modules.has(file)) return undefined;
    const path = this.pathOf(file);
    const key = `${async} ${file}`;
    if (!this.compiled.has(key)) {
      const code = this.watchdog.pausedFor(() => compile(file, path, this.sources.files[file], async));
      // Two functions, so that the code may declare a name of the scope for itself.
      const wrapped = `(${SCOPE}) => ${async ? "async " : ""}function () {${code}\n}`;
      this.compiled.set(key, runInThisContext(wrapped, { filename: path }) as Compiled);
    }
    const module = { exports: {} };
    this.modules.set(file, module);
    const ownFile = (specifier: string): string | undefined =>
      specifier.startsWith(".")
        ? candidatePaths(file, specifier).find((each) => Object.hasOwn(this.sources.files, each))
        : undefined;
    const nodeRequire = createRequire(path);
    const require = (specifier: string): unknown => {
      const own = ownFile(specifier);
      if (own === undefined) return this.foreign(specifier, () => nodeRequire(specifier));
      this.evaluate(own, false);
      return this.modules.get(own)?.exports;
    };
    const importAny = (specifier: string): Promise<unknown> => {
      const own = ownFile(specifier);
      if (own !== undefined) return this.importOwn(own);
      const url = isBuiltin(specifier)
        ? specifier
        : this.foreign(specifier, () => jiti.esmResolve(specifier, pathToFileURL(path).href));
      // Node does not find every name that a CommonJS package exports.
      return import(/* @vite-ignore */ url).then((found) => ({
        ...found.default,
        ...found,
        __esModule: true,
      }));
    };
    const scope = [
      Object.assign(require, nodeRequire),
      path,
      dirname(path),
      this.console,
      importAny,
      this.watchdog.hookFor(file),
    ];
    return this.compiled
      .get(key)?.(module, module.exports, ...scope)
      .call(module.exports);
  }

  private foreign<Found>(specifier: string, find: () => Found): Found {
    try {
      return this.watchdog.pausedFor(find);
    } catch (error) {
      if (!codeOf(error ?? {}).endsWith("MODULE_NOT_FOUND") || !`${error}`.includes(specifier)) throw error;
      const why = specifier.startsWith(".")
        ? "there is no such file"
        : "no such package is installed in this file's project";
      throw new ImportError(`"${specifier}" cannot be imported: ${why}`);
    }
  }

  private pathOf(file: string): string {
    return resolve(this.sources.folder ?? "/", file);
  }

  /** At the innermost of the user's own lines that the stack has. */
  private located(what: string, error: unknown): ModuleError {
    if (error instanceof ModuleError) return error;
    const thrown =
      error instanceof Error
        ? `${error.name}: ${error.message}`
        : typeof error === "string"
          ? error
          : inspect(error, { breakLength: Infinity, compact: true, depth: 8 });
    const message = error instanceof ImportError ? error.message : `${what} threw ${thrown}`;
    for (const frame of (error instanceof Error ? (error.stack ?? "") : "").split("\n")) {
      const [, before = "", line] = /^\s+at (.*):(\d+):\d+\)?$/.exec(frame) ?? [];
      const file = [...this.modules.keys()].find((each) => before.endsWith(this.pathOf(each)));
      if (file !== undefined) return new ModuleError(message, file, Number(line));
    }
    return new ModuleError(message, this.sources.entry);
  }
}

class ImportError extends Error {}
