import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { inRoot } from "./paths.mjs";

const read = (path) => readFileSync(inRoot(path), "utf8");
const anchorOf = (path, slug = "") => `${posix.basename(path, ".md")}--${slug}`.toLowerCase();
const slugOf = (title) => title.replace(/[^\w -]/g, "").replaceAll(" ", "-");

/** One file of the manual, without its pictures, and with its links pointing within the page. */
function inline(path) {
  const heading = (line, marks, title) =>
    `${line} <span id="${anchorOf(path, marks === "#" ? "" : slugOf(title))}"></span>`;
  const link = (_, text, file, slug) => `[${text}](#${anchorOf(file || path, slug)})`;
  const inProse = (prose) =>
    prose
      .replace(/^!\[.*\n/gm, "")
      .replace(/^(#+) (.*)/gm, heading)
      .replace(/\[([^\]\n]*)\]\((?!https:)([^)#]*)#?([^)]*)\)/g, link);
  return read(path)
    .replace(/<!-- clone -->[^]*?<!-- \/clone -->/, "")
    .split(/(^```[^]*?^```)/m)
    .map((part, place) => (place % 2 === 0 ? inProse(part) : part))
    .join("");
}

/**
 * The README for VS Code's Extensions page, followed by the pages that it lists. That page follows no link
 * into the package, and shows only pictures that are on the web: it strips `data:` ones too.
 */
export function extensionPage() {
  const pages = [...read("README.md").matchAll(/^\| \[.*?\]\((docs\/.*?)\)/gm)].map(([, path]) => path);
  return ["README.md", ...pages].map(inline).join("\n");
}
