import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { extensionPage } from "./extension-page.mjs";
import { inRoot } from "./paths.mjs";
import { output } from "./programs.mjs";

const README = ".cache/extension-page.md";

/** Packs what is built. */
export function writeVsix(path) {
  const page = extensionPage();
  mkdirSync(inRoot(".cache"), { recursive: true });
  // Another packing may be reading it.
  if (!existsSync(inRoot(README)) || readFileSync(inRoot(README), "utf8") !== page)
    writeFileSync(inRoot(README), page);
  const flags = ["--no-dependencies", "--allow-missing-repository", "--no-rewrite-relative-links"];
  return output(process.execPath, [
    inRoot("node_modules/@vscode/vsce/vsce"),
    "package",
    ...flags,
    `--readme-path=${README}`,
    ...(path ? ["--out", path] : []),
  ]);
}
