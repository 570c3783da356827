// A user's JavaScript or TypeScript, as the core sees it. `platform/modules` runs it.

/** The text of a module's first file, and of those that it imports, by their paths from its folder. */
export interface ModuleSources {
  readonly entry: string;
  readonly files: Readonly<Record<string, string>>;
  /** Where it lies on the disk, if it does. Its packages are found from there. */
  readonly folder?: string;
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
  /** Runs some of its code, which `what` names. A throw or an endless loop comes back as a `ModuleError`. */
  call<Result>(what: string, work: () => Result): Result;
}

export interface ModuleLoader {
  /** Whether it has had to stop an endless loop. More calls would only take as long again. */
  readonly stoppedLoop: boolean;
  /** A fresh instance of the user's own files. `print` gets what they write, in pieces that need not be lines. */
  load(print: (text: string) => void): Promise<UserModule>;
}

/** `seconds` is how long one call may take. */
export type OpenModule = (sources: ModuleSources, seconds?: number) => ModuleLoader;
