// Starting the compiler is half of what starting a game takes, and going back in a game starts it again.
import { existsSync } from "node:fs";
import { Script } from "node:vm";
import type * as Compile from "../modules/compile";
import type { Memo } from "./messages";

// eslint-disable-next-line @typescript-eslint/no-require-imports -- A game's `require` cannot wait for an `import`.
const start = (): typeof Compile => require("../modules/compile");

/** Whether it is CommonJS that runs as it is. A copy of an engine would take seconds to compile. */
function isPlain(text: string): boolean {
  try {
    return !/\bimport\s*\(/.test(text) && Boolean(new Script(`(function () {${text}\n})`));
  } catch {
    return false;
  }
}

/** Compiles only what no earlier process of the host's has. */
export class Compiler {
  memos = new Map<Memo[0], Memo[1]>();

  constructor(private readonly tell: (memo: Memo) => void) {}

  compile(file: string, path: string, text: string, async: boolean): string {
    if (/\.c?js$/i.test(file) && isPlain(text)) return text;
    const key = `${async} ${path}`;
    const known = this.memos.get(key);
    return known?.from === text
      ? known.made
      : this.keep(key, text, start().compile(file, path, text, async, false));
  }

  resolveImport(specifier: string, path: string): string {
    const key = `${specifier} in ${path}`;
    const known = this.memos.get(key)?.made;
    return known?.startsWith("file:") && existsSync(new URL(known))
      ? known
      : this.keep(key, "", start().resolveImport(specifier, path));
  }

  private keep(key: string, from: string, made: string): string {
    this.memos.set(key, { from, made });
    this.tell([key, { from, made }]);
    return made;
  }
}
