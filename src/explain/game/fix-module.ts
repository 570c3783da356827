// Remedies as source text: a module that applies them to a game, and the same lines to paste into it.
import type { ModuleSources } from "../../base/user-module";
import type { Remedy, Tuning } from "../../engines/tuning";
import type { Keys } from "../../formats/document";
import { uncapitalised } from "../words";
import type { Survey } from "./outcome";

/** A game, as far as the text of a fix depends on it. */
export interface Patient extends Pick<Survey, "settings" | "isAsync" | "members" | "librarySpecifier"> {
  readonly sources: ModuleSources;
  readonly tuning: Tuning;
}

/** "rope.fixed.mjs", then "rope.fixed-2.mjs". */
export function fixFileName(entry: string, attempt = 1): string {
  const [, stem, isTypeScript] = /^(.*?)(?:\.[mc]?(?:js|(ts))x?)?$/is.exec(entry) ?? [];
  return `${stem}.fixed${attempt > 1 ? `-${attempt}` : ""}.${isTypeScript ? "mts" : "mjs"}`;
}

/** A game's sources with a fix's module as their first file. */
export function withFix({ entry, files, folder }: ModuleSources, text: string): ModuleSources {
  const name = fixFileName(entry);
  return { entry: name, files: { ...files, [name]: text }, folder };
}

export function titleOf(remedies: readonly Remedy[]): string {
  const [first, ...others] = remedies.map(({ title }) => title);
  return [first, ...others.map(uncapitalised)].join(", and ");
}

export function moduleText(patient: Patient, remedies: readonly Remedy[]): string {
  const { sources, tuning, isAsync, members } = patient;
  const path = JSON.stringify(`./${sources.entry}`);
  const lines = linesOf(remedies);
  const createWorld = [
    `export ${isAsync ? "async " : ""}function createWorld(given = settings) {`,
    `  const ${tuning.variable} = ${isAsync ? "await " : ""}game.createWorld(given);`,
    lines.replace(/^/gm, "  "),
    `  return ${tuning.variable};`,
    "}",
  ];
  const passed = members?.filter(
    (name) => isIdentifier(name) && name !== "settings" && !(lines && name === "createWorld"),
  );
  return [
    `// The game, with a fix: ${titleOf(remedies).replace(/\s/g, " ")}.`,
    ...importsFor(patient, lines),
    `import ${members ? "" : "* as "}game from ${path};`,
    "",
    ...(!passed
      ? [`export * from ${path};`]
      : passed.length > 0
        ? [`export const { ${passed.join(", ")} } = game;`]
        : []),
    `export const settings = { ${["...game.settings", ...membersOf(settingsOf(remedies))].join(", ")} };`,
    ...(lines ? ["", ...createWorld] : []),
    "",
  ].join("\n");
}

export function pastedCode(patient: Patient, remedies: readonly Remedy[]): string {
  const { tuning, settings } = patient;
  const lines = linesOf(remedies);
  const changed = settingsOf(remedies);
  const assignments = Object.entries(changed).map(
    ([key, value]) =>
      `settings${isIdentifier(key) ? `.${key}` : `[${JSON.stringify(key)}]`} = ${JSON.stringify(value)};`,
  );
  const loop = assignments.length > 0 ? tuning.loop?.({ ...settings, ...changed }) : undefined;
  return [
    ...importsFor(patient, `${lines} ${loop}`).map((line) => `// With: ${line}`),
    ...(lines ? ["// Once, after the bodies and joints are made:", lines] : []),
    ...(loop ? ["// In each frame, in place of the engine's step:", loop] : []),
    ...(loop
      ? [`// So that Tautline steps it alike, put in the module's settings: ${membersOf(changed).join(", ")}`]
      : []),
    ...(!loop && assignments.length > 0 ? ["// Once, before the world is made:", ...assignments] : []),
  ].join("\n");
}

function linesOf(remedies: readonly Remedy[]): string {
  return remedies.flatMap(({ lines }) => lines ?? []).join("\n");
}

function settingsOf(remedies: readonly Remedy[]): Keys {
  return Object.fromEntries(remedies.flatMap(({ settings = {} }) => Object.entries(settings)));
}

function membersOf(keys: Keys): string[] {
  return Object.entries(keys).map(
    ([key, value]) => `${isIdentifier(key) ? key : JSON.stringify(key)}: ${JSON.stringify(value)}`,
  );
}

function isIdentifier(key: string): boolean {
  return /^[a-z_$][\w$]*$/i.test(key);
}

function importsFor({ librarySpecifier: from, tuning: { library } }: Patient, code: string): string[] {
  if (!library || !from || !code.includes(`${library.name}.`)) return [];
  return [`import ${library.clause} from ${JSON.stringify(from)};`];
}
