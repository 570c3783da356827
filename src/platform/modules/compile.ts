import { pathToFileURL } from "node:url";
import { createJiti } from "jiti/static";
import { ModuleError } from "../../base/user-module";
import { LOOP_HOOK } from "./instance";

/** jiti reports a syntax error as code that starts so. */
const FAILED = "exports.__JITI_ERROR__ = ";

const jiti = createJiti("/", { fsCache: false, moduleCache: false });

interface Loop {
  readonly node: { test: unknown; readonly loc?: { readonly start: { readonly line: number } } };
}

/** A Babel plugin. */
function watchLoops({ types }: { types: Record<string, (...parts: unknown[]) => unknown> }): object {
  const watch = ({ node }: Loop): void => {
    const line = types.numericLiteral(node.loc?.start.line ?? 0);
    node.test = types.callExpression(types.identifier(LOOP_HOOK), [
      line,
      node.test ?? types.booleanLiteral(true),
    ]);
  };
  return { visitor: { "WhileStatement|DoWhileStatement|ForStatement": watch } };
}

/** A Babel plugin. An import that follows other code is moved to the top, and would push that code down to its line. */
function keepLines(): object {
  const Program = ({ node }: { node: { body: { source?: unknown; loc?: unknown }[] } }): void => {
    const firstCode = node.body.findIndex(({ source }) => !source);
    for (const late of firstCode < 0 ? [] : node.body.slice(firstCode)) if (late.source) late.loc = undefined;
  };
  return { visitor: { Program } };
}

/** The address of what an import means, in the file at `path`. */
export function resolveImport(specifier: string, path: string): string {
  return jiti.esmResolve(specifier, pathToFileURL(path).href);
}

/**
 * Turns a file into the body of a function that fills `exports`, line for line. CommonJS stays as sloppy as it was.
 * With `async`, the body awaits its imports, and may await more. With `hooked`, its loops report to `LOOP_HOOK`.
 */
export function compile(file: string, path: string, text: string, async: boolean, hooked: boolean): string {
  const source = text.replace(/^\uFEFF/, "").replace(/^#!/, "//");
  const code = jiti.transform({
    source: /\.json$/i.test(file) ? `module.exports = ${source}` : source,
    filename: path,
    ts: !/\.[mc]?js(on)?$/i.test(file),
    async,
    interopDefault: true,
    retainLines: true,
    babel: {
      sourceType: "unambiguous",
      parserOpts: { allowReturnOutsideFunction: true },
      plugins: hooked ? [keepLines, watchLoops] : [keepLines],
    },
  });
  if (!code.startsWith(FAILED)) return code;
  const { message, line } = JSON.parse(code.slice(FAILED.length)) as { message: string; line: number };
  throw new ModuleError(
    `syntax error: ${message.split("\n")[0].replace(/\.?\s*$/, "")}`,
    file,
    line || undefined,
  );
}
