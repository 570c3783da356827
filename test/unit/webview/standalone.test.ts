import { readFileSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";

const folder = new URL("../../../webview/", import.meta.url);
const read = (file: string) => readFileSync(new URL(file, folder), "utf8");

test.each(["light", "dark"])(
  "a page that stands alone has a %s value for every theme variable in use",
  (theme) => {
    const sheets = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) =>
      file.endsWith(".css"),
    );
    // One that is followed by a comma brings its own fallback.
    const used = sheets.flatMap((file) =>
      [...read(file).matchAll(/var\((--vscode-[\w-]+)\)/g)].map(([, name]) => name),
    );
    const blocks = read("styles/standalone.css").split("}");
    const defined = blocks
      .filter((block) => new RegExp(`standalone(\\.vscode-${theme})? \\{`).test(block))
      .join("");
    expect(used).toContain("--vscode-foreground");
    expect([...new Set(used)].filter((name) => !defined.includes(`${name}:`))).toEqual([]);
  },
);
