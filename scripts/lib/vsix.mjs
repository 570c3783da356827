import { inRoot } from "./paths.mjs";
import { output } from "./programs.mjs";

/** Packs what is built. The README's pictures are inside the package, so its links stay relative. */
export function writeVsix(path) {
  const flags = ["--no-dependencies", "--allow-missing-repository", "--no-rewrite-relative-links"];
  return output(process.execPath, [
    inRoot("node_modules/@vscode/vsce/vsce"),
    "package",
    ...flags,
    ...(path ? ["--out", path] : []),
  ]);
}
