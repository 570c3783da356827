import { lineBreakOf } from "../../base/lines";
import { joinSplices, type Span, type Splice } from "../../base/splices";
import { formatExact } from "../../math/format";
import { roundForText } from "../../math/rounding";
import { distanceBetween } from "../../math/vec3";
import { Diagnostics } from "../diagnostics";
import { DEFAULT_TYPE, isKeys, type Change, type Keys, type Path } from "../document";
import { endOfComments, indentAt, indentOfLine, insertion, withBlanks } from "../layout";
import type { Fields } from "./fields";
import { JOINT_TYPES } from "./joints";
import { wordOf } from "./parser";
import { Tokens, type Token } from "./tokens";
import { PWE_KEYS, type Translation } from "./translation";

/** The keys that a block of each name can be given. */
const WRITABLE = new Map([
  ["entity", ["position", "velocity", "mass", "pinned", "radius"]],
  ["joint", ["a", "b", "length", "stiffness", "damping", "axis", "limit"]],
  ["soft", ["mass", "stiffness", "damping"]],
]);

/** What the engine takes. Tautline reads more, but writes nothing that the engine would refuse. */
const ENGINE_NAME = /^[A-Za-z_]\w*$/;
const ENGINE_MOST_PASSES = 64;
const ENGINE_DT = 0.016;
const NAMING_KEYS = ["on", "other", "body", "parent"];
/** A new spring's share of the error. The engine takes no N/m. */
const SPRING_STIFFNESS = 0.1;

/** Null if a joint file cannot say one of the changes. */
export function editPwe(translation: Translation, value: Keys, changes: readonly Change[]): Splice[] | null {
  const splices: Splice[] = [];
  for (const change of changes) {
    const made = splicesOf(translation, value, change);
    if (!made) return null;
    splices.push(...made);
  }
  // A rename reaches a joint's end twice: with the entity's name, and as a change of its own.
  return joinSplices([...new Map(splices.map((one) => [`${one.start} ${one.text}`, one])).values()]);
}

function splicesOf(translation: Translation, value: Keys, change: Change): Splice[] | null {
  const { text } = translation;
  const { path } = change;
  const at = (steps: Path): Fields | undefined =>
    translation.origins.get(
      steps.reduce<unknown>((outer, step) => (outer as Keys | undefined)?.[step], value),
    );

  if ("insert" in change) {
    const blocks = change.insert.map((keys, place) => writeBlock(path[0], keys, value, place));
    if (blocks.includes(null) || change.before !== undefined) return null;
    const section = path[0] === "particles" ? "world" : "systems";
    const ends = new Set((change.insert as Keys[]).flatMap(({ a, b }) => [a, b]));
    const massless = (value.particles as Keys[])
      .flatMap((particle) => (ends.has(particle.id) && translation.origins.get(particle)) || [])
      .filter((entity) => !entity.find("mass") && !entity.find("dynamic"));
    return [
      ...massless.flatMap((entity) => setKey(text, entity, "mass", 1)),
      ...blocks.map((block) => addBlock(translation, section, String(block))),
    ];
  }
  const entry = path.length === 2 && typeof path[1] === "number" ? at(path)?.block : undefined;
  if ("moveBefore" in change) {
    const before = change.moveBefore === null ? undefined : at([path[0], change.moveBefore])?.block;
    if (!entry) return null;
    const moved = text.slice(entry.start, entry.end);
    const indent = before && indentAt(text, before.start);
    const arrival = before
      ? insertion(before.start, moved + (indent === null ? " " : lineBreakOf(text) + indent))
      : addBlock(translation, "systems", moved);
    return [removal(text, entry), arrival];
  }
  if (!("set" in change)) return null;
  if (path.join() === "world,gravity") return setGravity(translation, value, change.set as number[]);
  if (path.join() === "world" && change.set === undefined)
    return translation
      .blocks("systems", "integrate")
      .concat(translation.blocks("systems", "gravity"))
      .map((block) => removal(text, block));
  if (entry) return change.set === undefined ? [removal(text, entry)] : null;

  const key = String(path.at(-1));
  const fields = at(path.slice(0, -1));
  if (!fields) return null;
  if (key === "id") return rename(text, fields.block.label, String(change.set));
  if (path.join() === "solver,passes") return setPasses(translation, fields, change.set);
  if (!WRITABLE.get(fields.block.name)?.includes(key)) return null;
  // The engine wants a mass or a dynamic on each end of a joint, so the default is written out.
  if (change.set === undefined && key === "mass" && fields.find("mass")) return setKey(text, fields, key, 1);
  if (change.set === undefined && key === "pinned" && !fields.find("mass"))
    return setKey(text, fields, key, false);
  return setKey(text, fields, key, change.set);
}

/** Joints have no names to keep. Any other name changes in the blocks that are ignored too. */
function rename(text: string, label: Token | undefined, id: string): Splice[] | null {
  if (!label) return [];
  if (!ENGINE_NAME.test(id)) return null;
  const named = [label];
  const tokens = new Tokens(text, new Diagnostics());
  for (let [older, last] = ["", ""]; !tokens.ended;) {
    const token = tokens.take();
    const refers =
      last === "=" ? NAMING_KEYS.includes(older) : last === "@" || [older, last].includes("bond");
    if (refers && wordOf(token) === wordOf(label)) named.push(token);
    [older, last] = [last, token.text];
  }
  return named.map(({ start, end }) => ({ start, end, text: id }));
}

/** The engine's gravity is a system that pulls along y, and nothing moves without one that integrates. */
function setGravity(translation: Translation, { world }: Keys, [x, y, z = 0]: number[]): Splice[] | null {
  const [gravities, integrates] = ["gravity", "integrate"].map((name) => translation.opened("systems", name));
  if (x !== 0 || z !== 0 || gravities.length > 1 || integrates.length > 1) return null;
  const step = writeSetting("dt", (world as Keys | undefined)?.dt ?? ENGINE_DT);
  const lines = [
    ...(gravities.length === 0 ? [`gravity { ${writeSetting("gravity_y", y)}; ${step} }`] : []),
    ...(integrates.length === 0 ? [`integrate { ${step} }`] : []),
  ];
  return [
    ...gravities.flatMap((system) => setKey(translation.text, system, "gravity_y", y)),
    ...lines.map((line) => addBlock(translation, "systems", line)),
  ];
}

/** The engine counts in each joint and soft system. `source` has the count that is in force. */
function setPasses(translation: Translation, source: Fields, passes: unknown): Splice[] | null {
  const { text } = translation;
  if (typeof passes !== "number") return null;
  const standsFree = !WRITABLE.has(source.block.name) && source.find("iterations");
  if (standsFree) return setKey(text, source, "passes", passes);
  const systems = ["joint", "soft"].flatMap((name) => translation.opened("systems", name));
  if (systems.length === 0 || passes > ENGINE_MOST_PASSES) return null;
  return systems.flatMap((system) => setKey(text, system, "passes", passes));
}

/** Sets a scene's key in a block, or removes it if `value` is undefined. */
function setKey(text: string, fields: Fields, key: string, value: unknown): Splice[] {
  const old = fields.find(PWE_KEYS.get(key) ?? key);
  if (value === undefined) return old ? [removal(text, old)] : [];
  if (old) return [{ start: old.value.start, end: old.value.end, text: writeValue(key, value) }];
  const { start, end, settings } = fields.block;
  const written = writeSetting(key, value);
  const last = settings.at(-1);
  if (!last) return [insertion(end - 1, `${text[end - 2] === " " ? "" : " "}${written} `)];
  const semicolons = text.slice(start, last.start).includes(";") && text[last.end - 1] !== ";";
  return [insertion(last.end, `${semicolons ? ";" : ""} ${written}`)];
}

function removal(text: string, { start, end }: Span): Splice {
  return { ...withBlanks(text, start, end, false), text: "" };
}

/** Adds a line after the last block of a section, making the section if need be. */
export function addBlock(translation: Translation, section: "world" | "systems", line: string): Splice {
  const { text } = translation;
  const lineBreak = lineBreakOf(text);
  const block = translation.sections(section).at(-1);
  if (!block)
    return insertion(text.length, `${lineBreak}${section} {${lineBreak}  ${line}${lineBreak}}${lineBreak}`);
  const last = block.blocks.at(-1);
  if (!last) return insertion(block.end - 1, `${lineBreak}  ${line}${lineBreak}`);
  return insertion(
    endOfComments(text, last.end) ?? last.end,
    lineBreak + indentOfLine(text, last.start) + line,
  );
}

function writeBlock(section: unknown, keys: unknown, scene: Keys, place: number): string | null {
  if (!isKeys(keys) || (section !== "particles" && section !== "constraints")) return null;
  const name = section === "particles" ? "entity" : "joint";
  const { id = `P${(scene.particles as Keys[]).length + place}`, type, ...rest } = keys;
  if (!Object.keys(rest).every((key) => WRITABLE.get(name)?.includes(key))) return null;
  if (name === "entity") return writeEntity(String(id), rest);
  const word = type === DEFAULT_TYPE ? JOINT_TYPES[0] : String(type ?? JOINT_TYPES[0]);
  const { a, b, ...others } = rest;
  const ends = [a, b].map((end) => (scene.particles as Keys[]).find((particle) => particle.id === end));
  if (!JOINT_TYPES.includes(word) || ends.includes(undefined)) return null;
  // To the engine, a length that is left out is 0.
  const positions = ends.flatMap((end) => end?.position as number[]);
  const length =
    word === "distance" || word === "spring" ? roundForText(distanceBetween(positions, 0, 1)) : undefined;
  const spring = word === "spring" && { stiffness: SPRING_STIFFNESS };
  return `joint { ${writeSettings({ a, b, type: word, length, ...others, ...spring }).join("; ")} }`;
}

export function writeEntity(id: string, keys: Keys): string {
  return `entity ${writeWord(id)} { ${writeSettings({ ...keys, mass: keys.mass ?? 1 }).join(" ")} }`;
}

function writeSettings(keys: Keys): string[] {
  return Object.entries(keys).flatMap(([key, value]) =>
    value === undefined ? [] : writeSetting(key, value),
  );
}

function writeSetting(key: string, value: unknown): string {
  return `${PWE_KEYS.get(key) ?? key} = ${writeValue(key, value)}`;
}

/** The engine's vectors have three parts, and its exponents no plus sign. */
function writeValue(key: string, value: unknown): string {
  const write = (one: unknown): string =>
    typeof one === "number" ? formatExact(one).replace("+", "") : writeWord(String(one));
  if (!Array.isArray(value)) return write(key === "pinned" ? !value : value);
  const parts = key === "limit" ? value : [value[0], value[1], value[2] ?? 0];
  return `(${parts.map(write).join(", ")})`;
}

export function writeWord(word: string): string {
  return /^[\p{L}_][\p{L}\p{M}\p{N}_]*$/u.test(word) ? word : `"${word}"`;
}
