import { readdirSync, readFileSync } from "node:fs";
import { inRoot } from "./paths.mjs";

function notice(folder) {
  const read = (file) => readFileSync(inRoot(folder, file), "utf8").trim();
  const { name, version, license } = JSON.parse(read("package.json"));
  const texts = readdirSync(inRoot(folder)).filter((file) => /^licen[cs]e/i.test(file));
  return [`${name} ${version} (${license})`, ...texts.map(read)].join("\n\n");
}

/** The licences of the packages that these bundled files come from. */
export function thirdPartyNotices(inputs) {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const parts = ["Tautline includes these packages.", ...[...folders].sort().map(notice)];
  return `${parts.join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}
