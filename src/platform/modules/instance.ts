// Runs a user's module, so it belongs in a worker or a process of its own. Their own files are compiled from the
// text at hand, which may be unsaved, and Node loads their packages.
import { createRequire, isBuiltin } from "node:module";
import { dirname, posix, resolve } from "node:path";
import { promiseHooks } from "node:v8";
import { runInThisContext } from "node:vm";
import { codeOf } from "../../base/errors";
import { ModuleError, type ModuleSources, type Site, type UserModule } from "../../base/user-module";
import { describeThrow, findMissingExport, lineOfImport, whyUnimportable } from "./faults";
import { ownFileOf } from "./sources";

type Body = (this: unknown) => unknown;
export type Compiled = (...scope: unknown[]) => Body;

/** The name under which compiled code reports each test of a loop's condition: `(line, value) => value`. */
export const LOOP_HOOK = "__tautlineLoop";
/** What compiled code awaits in place of an `import`. */
const IMPORT_HOOK = "jitiImport";
const SCOPE = ["module", "exports", "require", "__filename", "__dirname", "console", IMPORT_HOOK, LOOP_HOOK];
const LOADING = "loading the file";
const TURNS = 20;
/** A file so long is a copy of a library, and its lines are not the user's. */
const LIBRARY_LENGTH = 75_000;

interface OwnModule {
  exports: unknown;
  readonly path: string;
  /** What each of its imports gave. */
  readonly imports: Map<string, unknown>;
}

/** What keeps watch over the user's code while it runs. */
export interface Guard {
  /** How long one call may take. */
  readonly seconds: number;
  readonly console: Console;
  compile(file: string, path: string, text: string, async: boolean): string;
  resolveImport(specifier: string, path: string): string;
  /** Starts the clock on a call, and returns what to do after it. */
  enter(what: string): () => void;
  /** For work that is not the user's, such as compiling. */
  pausedFor<Result>(work: () => Result): Result;
  /** What a file's loops report to. A game's are left as they were written. */
  hookFor?(file: string): unknown;
}

export class Instance implements UserModule {
  exports: unknown;
  private readonly modules = new Map<string, OwnModule>();
  private readonly packages = new Map<string, unknown>();
  private readonly specifiers = new Map<unknown, string>();

  constructor(
    readonly sources: ModuleSources,
    private readonly guard: Guard,
    private readonly compiled: Map<string, Compiled>,
  ) {}

  get loaded(): unknown[] {
    return [...new Set([...this.packages.values(), ...[...this.modules.values()].map((own) => own.exports)])];
  }

  specifierOf(exports: unknown): string | undefined {
    const [own] = [...this.modules].find(([, module]) => module.exports === exports) ?? [];
    return this.specifiers.get(exports) ?? (own && `./${own}`);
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
    // Each `await` makes a promise, so the newest that is pending tells the line.
    const pending = new Map<Promise<unknown>, Error>();
    const unhook = promiseHooks.createHook({
      init: (promise) => pending.set(promise, new Error()),
      settled: (promise) => pending.delete(promise),
    });
    try {
      const working = work();
      const message = `${what} was still waiting after ${seconds} s; does it await something that never comes?`;
      // In turns, so that time which goes into work, such as compiling, does not count as waiting.
      let turns = 0;
      const late = new Promise<never>((_, reject) => {
        const look = (): void => {
          if (++turns < TURNS) return;
          const site = [...pending.values()].flatMap(({ stack = "" }) => this.siteOf(stack) ?? []).at(-1);
          reject(new ModuleError(message, site?.file ?? this.sources.entry, site?.line));
        };
        timer = setInterval(look, (1000 * seconds) / TURNS);
      });
      return await Promise.race([working, late]);
    } catch (error) {
      throw this.located(what, error);
    } finally {
      unhook();
      clearInterval(timer);
      leave();
    }
  }

  siteOf(stack: string): Site | undefined {
    const { entry, files } = this.sources;
    for (const frame of stack.split("\n")) {
      const [, before = "", line] = /^\s+at (.*):(\d+):\d+\)?$/.exec(frame) ?? [];
      for (const [file, { path }] of this.modules) {
        if (before.endsWith(path) && (file === entry || files[file].length < LIBRARY_LENGTH))
          return { file, line: Number(line) };
      }
    }
    return undefined;
  }

  /** What was thrown while `what` ran, at the user's own line, or else at `otherwise`. */
  located(what: string, error: unknown, otherwise: Site = { file: this.sources.entry }): ModuleError {
    if (error instanceof ModuleError) return error;
    const { file, line } = this.siteOf(error instanceof Error ? (error.stack ?? "") : "") ?? otherwise;
    const imports = this.modules.get(file)?.imports;
    const missing =
      error instanceof TypeError &&
      line &&
      imports &&
      findMissingExport(this.sources.files[file], line, imports);
    return new ModuleError(missing || describeThrow(what, error), file, line);
  }

  private async importOwn(file: string): Promise<unknown> {
    await this.evaluate(file, true);
    return this.modules.get(file)?.exports;
  }

  private evaluate(file: string, async: boolean): unknown {
    if (this.modules.has(file)) return undefined;
    const { guard, sources } = this;
    const path = resolve(sources.folder ?? "/", file);
    const key = `${async} ${file}`;
    if (!this.compiled.has(key)) {
      const code = guard.pausedFor(() => guard.compile(file, path, sources.files[file], async));
      // Two functions, so that the code may declare a name of the scope for itself.
      const wrapped = `(${SCOPE}) => ${async ? "async " : ""}function () {${code}\n}`;
      this.compiled.set(key, runInThisContext(wrapped, { filename: path }) as Compiled);
    }
    const module: OwnModule = { exports: {}, path, imports: new Map() };
    this.modules.set(file, module);
    const nodeRequire = createRequire(path);
    const require = (specifier: string): unknown => {
      const own = ownFileOf(sources, file, specifier);
      if (own !== undefined) {
        this.evaluate(own, false);
        return this.modules.get(own)?.exports;
      }
      try {
        return guard.pausedFor(() =>
          this.keep(nodeRequire.resolve(specifier), nodeRequire(specifier), specifier, file),
        );
      } catch (error) {
        throw this.unimportable(file, specifier, error);
      }
    };
    const importAny = async (specifier: string): Promise<unknown> => {
      const own = ownFileOf(sources, file, specifier);
      const found = await (own !== undefined
        ? this.importOwn(own)
        : this.importPackage(specifier, file, path).catch((error: unknown) => {
            throw this.unimportable(file, specifier, error);
          }));
      module.imports.set(specifier, found);
      return found;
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

  private async importPackage(specifier: string, file: string, path: string): Promise<unknown> {
    const url = isBuiltin(specifier)
      ? specifier
      : this.guard.pausedFor(() => this.guard.resolveImport(specifier, path));
    const found = await import(/* @vite-ignore */ url);
    // Node does not find every name that a CommonJS package exports.
    return this.keep(url, { ...found.default, ...found, __esModule: true }, specifier, file);
  }

  private keep(address: string, exports: unknown, specifier: string, from: string): unknown {
    if (!this.packages.has(address)) {
      this.packages.set(address, exports);
      const isRelative = specifier.startsWith(".");
      this.specifiers.set(
        exports,
        isRelative ? `./${posix.join(posix.dirname(from), specifier)}` : specifier,
      );
    }
    return this.packages.get(address);
  }

  /** It keeps Node's `code`, by which the user's code may tell that a package is not there. */
  private unimportable(file: string, specifier: string, error: unknown): ModuleError {
    const line = lineOfImport(this.sources.files[file], specifier);
    const code = codeOf(error ?? {});
    const isMissing = code.endsWith("MODULE_NOT_FOUND") && `${error}`.includes(specifier);
    const why = whyUnimportable(specifier, isMissing);
    const fault = why
      ? new ModuleError(`"${specifier}" cannot be imported: ${why}`, file, line)
      : this.located(`importing "${specifier}"`, error, { file, line });
    return Object.assign(fault, { code });
  }
}
