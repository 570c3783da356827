// A user's JavaScript or TypeScript, as the core sees it. `platform/modules` runs it.

/** The text of a module's first file, and of those that it imports, by their paths from its folder. */
export interface ModuleSources {
  readonly entry: string;
  readonly files: Readonly<Record<string, string>>;
  /** The files that imports mean by way of the `paths` of a tsconfig.json. */
  readonly aliases?: Readonly<Record<string, string>>;
  /** Where it lies on the disk, if it does. Its packages are found from there. */
  readonly folder?: string;
}

/** Where the user's code made a thing, or went wrong. The line counts from 1. */
export interface Site {
  readonly file: string;
  readonly line?: number;
}

/** What went wrong in a user's code. The line counts from 1. */
export class ModuleError extends Error {
  constructor(
    message: string,
    readonly file: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

export interface UserModule {
  readonly sources: ModuleSources;
  readonly exports: unknown;
  /** The exports of every package and own file that it has imported so far. */
  readonly loaded: readonly unknown[];
  /** How a file beside its first would import one of those. */
  specifierOf(exports: unknown): string | undefined;
  /** The innermost line of the user's own files that an error's stack has. */
  siteOf(stack: string): Site | undefined;
  /** Runs some of its code, which `what` names. A throw or an endless loop comes back as a `ModuleError`. */
  call<Result>(what: string, work: () => Result): Result;
  /** The same for code that may give a promise. One that never settles is a `ModuleError` too. */
  wait<Result>(what: string, work: () => Result): Promise<Awaited<Result>>;
}

export interface ModuleLoader {
  /** Whether it has had to stop an endless loop. More calls would only take as long again. */
  readonly stoppedLoop: boolean;
  /** A fresh instance of the user's own files. `print` gets what they write, in pieces that need not be lines. */
  load(print: (text: string) => void): Promise<UserModule>;
}

/** `seconds` is how long one call may take. */
export type OpenModule = (sources: ModuleSources, seconds?: number) => ModuleLoader;
