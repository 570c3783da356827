const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*'|`(?:\\[^]|[^\\`])*`/g;

const EXPORT = new RegExp(
  [
    /\bexport\s+(?:async\s+)?(?:function|const|let|var)\s+createWorld\b/,
    /\bexport\s*\{[^{}]*\bcreateWorld\s*[,}]/,
    /\bexports\.createWorld\s*=/,
    /\b(?:module\.exports\s*=|export\s*=|export\s+default)\s*\{[^]*?createWorld(?<=[{,]\s*(?:async\s+)?createWorld)\s*(?:[,:}]|\([^()]*\)\s*[{:])/,
  ]
    .map(({ source }) => source)
    .join("|"),
);
const DEFINITION = /\b(?:function|const|let|var)\s+createWorld\b/;

/** Where a script defines the `createWorld` that it exports, or else where it exports it. -1 if it exports none. */
export function findCreateWorld(text: string): number {
  if (!text.includes("createWorld")) return -1;
  const code = text.replace(COMMENT_OR_STRING, (skipped) => " ".repeat(skipped.length));
  const exported = EXPORT.exec(code);
  if (!exported) return -1;
  return DEFINITION.exec(code)?.index ?? exported.index + exported[0].lastIndexOf("createWorld");
}
