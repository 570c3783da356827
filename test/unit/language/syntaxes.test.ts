import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { expect, test } from "vitest";
import { JOINT_FILE, TWO_RODS, remarks } from "../compile/support";

const syntax = (name: string) => JSON.parse(readFileSync(`syntaxes/${name}.json`, "utf8"));

/** Each token's text, with its innermost scope. */
async function scopesOf(language: string, text: string) {
  await oniguruma.loadWASM(
    readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")),
  );
  const raw = syntax(`${language}.tmLanguage`);
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => raw,
  });
  const grammar = (await registry.loadGrammar(raw.scopeName))!;
  const scopes: Record<string, string> = {};
  let stack = textmate.INITIAL;
  for (const line of text.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, stack);
    for (const token of tokens)
      scopes[line.slice(token.startIndex, token.endIndex)] ??= token.scopes
        .at(-1)!
        .replace(/\.tautline-.*/, "");
    stack = ruleStack;
  }
  expect(stack.depth).toBe(1);
  return scopes;
}

test("the scene grammar tells keys, ids, types, values and comments apart", async () => {
  expect(await scopesOf("scene", TWO_RODS)).toMatchObject({
    '"passes"': "support.type.property-name.json",
    '"P0"': "entity.name.function",
    '"rod"': "entity.name.type",
    "Two rods": "string.quoted.double",
    "4": "constant.numeric",
    true: "constant.language",
    "// the middle": "comment.line",
  });
});

test("so does the joint file grammar", async () => {
  expect(await scopesOf("pwe", JOINT_FILE)).toMatchObject({
    world: "keyword.control",
    entity: "storage.type",
    bob: "entity.name.function",
    distance: "entity.name.type",
    position: "support.type.property-name",
    "0x6cf": "constant.numeric",
    "-10": "constant.numeric",
    "# the weight": "comment.line",
  });
});

/** Each snippet's text, as accepting all its placeholders gives it. */
const snippetsOf = (language: string) =>
  Object.values<any>(syntax(`${language}.snippets`)).map(({ word, section, body }) => {
    const placeholders = new Map<string, string>();
    const text = body.replace(/\$\{(\d)[:|]([^,|}]*)[^}]*\}|\$(\d)/g, (_, place, fill, again) =>
      (again ? placeholders : placeholders.set(place, fill)).get(place ?? again)!,
    );
    return [word, text, section];
  });

test.each(snippetsOf("scene"))("the snippet %s is sound as it stands", (_, text, section) => {
  const scene: any = {
    world: { ground: { y: -10 } },
    particles: [{ position: [0, 0], pinned: true }, { position: [1, 0] }, { position: [2, 0] }],
    bodies: [{ position: [0, 0, 0] }, { position: [2, 0, 0] }],
  };
  (scene[section] ??= []).push(JSON.parse(text));
  expect(remarks(scene, { files: new Map([["mesh.obj", "v 0 0 0"]]) })).toEqual([]);
});

test("the joint file snippets make a sound file", () => {
  const { entity, joint, gravity, soft } = Object.fromEntries(snippetsOf("pwe"));
  const entities = ["a", "b"].map((name) => entity.replace("name", name)).join("\n");
  expect(
    remarks(`world { ${entities} ${soft} } systems { ${gravity} ${joint} soft { body = name } }`, {
      format: "pwe",
    }),
  ).toEqual([]);
});
