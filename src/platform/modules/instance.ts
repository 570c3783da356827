// Runs a user's module, so it belongs in a worker or a process of its own. Their own files are compiled from the
// text at hand, which may be unsaved, and Node loads their packages.
import { createRequire, isBuiltin } from "node:module";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { runInThisContext } from "node:vm";
import { codeOf } from "../../base/errors";
import { ModuleError, type ModuleSources, type Site, type UserModule } from "../../base/user-module";
import { IMPORT_HOOK, LOOP_HOOK, compile, jiti } from "./compile";
import { candidatePaths } from "./sources";

type Body = (this: unknown) => unknown;
export type Compiled = (...scope: unknown[]) => Body;

const SCOPE = ["module", "exports", "require", "__filename", "__dirname", "console", IMPORT_HOOK, LOOP_HOOK];
const LOADING = "loading the file";

/** What keeps watch over the user's code while it runs. */
export interface Guard {
  /** How long one call may take. */
  readonly seconds: number;
  readonly console: Console;
  /** Starts the clock on a call, and returns what to do after it. */
  enter(what: string): () => void;
  /** For work that is not the user's, such as compiling. */
  pausedFor<Result>(work: () => Result): Result;
  /** What a file's loops report to. Without it, they are left as they were written. */
  hookFor?(file: string): unknown;
}

export class Instance implements UserModule {
  exports: unknown;
  private readonly modules = new Map<string, { exports: unknown; readonly path: string }>();
  private readonly packages = new Map<string, unknown>();

  constructor(
    readonly sources: ModuleSources,
    private readonly guard: Guard,
    private readonly compiled: Map<string, Compiled>,
  ) {}

  get loaded(): unknown[] {
    return [...new Set([...this.packages.values(), ...[...this.modules.values()].map((own) => own.exports)])];
  }

  async load(): Promise<this> {
    await this.wait(LOADING, () => this.evaluate(this.sources.entry, true));
    this.exports = this.modules.get(this.sources.entry)?.exports;
    return this;
  }

  call<Result>(what: string, work: () => Result): Result {
    const leave = this.guard.enter(what);
    try {
      return work();
    } catch (error) {
      throw this.located(what, error);
    } finally {
      leave();
    }
  }

  async wait<Result>(what: string, work: () => Result): Promise<Awaited<Result>> {
    const { seconds } = this.guard;
    const leave = this.guard.enter(what);
    let timer: NodeJS.Timeout | undefined;
    try {
      const working = work();
      const message = `${what} was still waiting after ${seconds} s; does it await something that never comes?`;
      const late = new Promise<never>(
        (_, reject) =>
          (timer = setTimeout(reject, 1000 * seconds, new ModuleError(message, this.sources.entry))),
      );
      return await Promise.race([working, late]);
    } catch (error) {
      throw this.located(what, error);
    } finally {
      clearTimeout(timer);
      leave();
    }
  }

  siteOf(stack: string): Site | undefined {
    for (const frame of stack.split("\n")) {
      const [, before = "", line] = /^\s+at (.*):(\d+):\d+\)?$/.exec(frame) ?? [];
      for (const [file, { path }] of this.modules)
        if (before.endsWith(path)) return { file, line: Number(line) };
    }
    return undefined;
  }

  /** What was thrown while `what` ran, at the user's own line. */
  located(what: string, error: unknown): ModuleError {
    if (error instanceof ModuleError) return error;
    const thrown =
      error instanceof Error
        ? `${error.name}: ${error.message}`
        : typeof error === "string"
          ? error
          : inspect(error, { breakLength: Infinity, compact: true, depth: 8 });
    const message = error instanceof ImportError ? error.message : `${what} threw ${thrown}`;
    const site = this.siteOf(error instanceof Error ? (error.stack ?? "") : "");
    return new ModuleError(message, site?.file ?? this.sources.entry, site?.line);
  }

  private async importOwn(file: string): Promise<unknown> {
    await this.evaluate(file, true);
    return this.modules.get(file)?.exports;
  }

  private evaluate(file: string, async: boolean): unknown {
    if (this.modules.has(file)) return undefined;
    const { guard } = this;
    const path = resolve(this.sources.folder ?? "/", file);
    const key = `${async} ${file}`;
    if (!this.compiled.has(key)) {
      const code = guard.pausedFor(() =>
        compile(file, path, this.sources.files[file], async, !!guard.hookFor),
      );
      // Two functions, so that the code may declare a name of the scope for itself.
      const wrapped = `(${SCOPE}) => ${async ? "async " : ""}function () {${code}\n}`;
      this.compiled.set(key, runInThisContext(wrapped, { filename: path }) as Compiled);
    }
    const module = { exports: {}, path };
    this.modules.set(file, module);
    const ownFile = (specifier: string): string | undefined =>
      specifier.startsWith(".")
        ? candidatePaths(file, specifier).find((each) => Object.hasOwn(this.sources.files, each))
        : undefined;
    const nodeRequire = createRequire(path);
    const require = (specifier: string): unknown => {
      const own = ownFile(specifier);
      if (own === undefined) {
        const found = this.foreign(specifier, () => nodeRequire(specifier));
        return this.keep(nodeRequire.resolve(specifier), found);
      }
      this.evaluate(own, false);
      return this.modules.get(own)?.exports;
    };
    const importAny = (specifier: string): Promise<unknown> => {
      const own = ownFile(specifier);
      if (own !== undefined) return this.importOwn(own);
      const url = isBuiltin(specifier)
        ? `node:${specifier.replace(/^node:/, "")}`
        : this.foreign(specifier, () => jiti.esmResolve(specifier, pathToFileURL(path).href));
      // Node does not find every name that a CommonJS package exports.
      return import(/* @vite-ignore */ url).then((found) =>
        this.keep(url, { ...found.default, ...found, __esModule: true }),
      );
    };
    const scope = [
      Object.assign(require, nodeRequire),
      path,
      dirname(path),
      guard.console,
      importAny,
      guard.hookFor?.(file),
    ];
    return this.compiled
      .get(key)?.(module, module.exports, ...scope)
      .call(module.exports);
  }

  private keep(address: string, exports: unknown): unknown {
    if (!this.packages.has(address)) this.packages.set(address, exports);
    return this.packages.get(address);
  }

  private foreign<Found>(specifier: string, find: () => Found): Found {
    try {
      return this.guard.pausedFor(find);
    } catch (error) {
      if (!codeOf(error ?? {}).endsWith("MODULE_NOT_FOUND") || !`${error}`.includes(specifier)) throw error;
      const why = specifier.startsWith(".")
        ? "there is no such file"
        : "no such package is installed in this file's project";
      throw new ImportError(`"${specifier}" cannot be imported: ${why}`);
    }
  }
}

class ImportError extends Error {}
