import { isBuiltin } from "node:module";
import { dirname, relative, resolve, sep } from "node:path";
import { ROOT } from "./paths.mjs";

/** The folders of src that run anywhere. Each may import only those before it. */
export const CORE = [
  "math",
  "constraints",
  "scene",
  "solver",
  "timeline",
  "expressions",
  "analysis",
  "library",
  "protocol",
  "session",
  "debug",
];

const MAY_IMPORT = {
  ...Object.fromEntries(CORE.map((folder, place) => [folder, CORE.slice(0, place)])),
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
