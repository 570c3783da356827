import { isBuiltin } from "node:module";
import { dirname, relative, resolve, sep } from "node:path";
import { ROOT } from "./paths.mjs";

const MODEL = ["base", "math", "constraints", "model"];
const TEXT_TO_MODEL = ["formats", "compile", "edits", "language"];
const MODEL_TO_RUN = ["solver", "timeline", "expressions"];
const ON_BOTH = ["engines", "game", "expect", "explain", "verify", "library", "protocol", "session", "debug"];

/** The folders of src that run anywhere. */
export const CORE = [...MODEL, ...MODEL_TO_RUN, ...TEXT_TO_MODEL, ...ON_BOTH];

/** Each folder may import those before it. */
const inOrder = (folders) =>
  Object.fromEntries(folders.map((folder, place) => [folder, folders.slice(0, place)]));

const MAY_IMPORT = {
  ...inOrder(CORE),
  // Of a run, the reader knows only the methods (their names, keys and limits) and what expressions can name.
  ...inOrder([...MODEL, "solver", "expressions", ...TEXT_TO_MODEL]),
  platform: CORE,
  editor: [...CORE, "platform"],
  cli: [...CORE, "platform"],
  entries: [...CORE, "platform", "editor", "cli", "webview"],
  webview: ["math", "protocol"],
};
const MAY_IMPORT_VSCODE = ["editor", "entries"];
const MAY_IMPORT_NODE = ["platform", "cli", "entries"];

function layerOf(path) {
  const [top, folder] = relative(ROOT, path).split(sep);
  return top === "src" ? folder : top;
}

function objection(file, specifier) {
  const layer = layerOf(file);
  const only = (layers) =>
    layers.includes(layer) ? undefined : `Only ${layers.join(", ")} may import ${specifier}.`;
  if (specifier === "vscode") return only(MAY_IMPORT_VSCODE);
  if (isBuiltin(specifier)) return only(MAY_IMPORT_NODE);
  if (!specifier.startsWith(".")) return undefined;

  const target = layerOf(resolve(dirname(file), specifier));
  if (target === layer || !(target in MAY_IMPORT) || MAY_IMPORT[layer]?.includes(target)) return undefined;
  return `${layer} may not import ${target}: see docs/architecture.md.`;
}

/** An ESLint rule that keeps imports flowing one way through the folders. */
export const layers = {
  meta: { type: "problem", schema: [] },
  create: (context) => ({
    "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration"({ source }) {
      const message = typeof source?.value === "string" && objection(context.filename, source.value);
      if (message) context.report({ node: source, message });
    },
  }),
};
