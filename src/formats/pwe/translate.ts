import { isSliceEnd, type Sliced } from "../../base/slices";
import { clip, nearest } from "../../base/words";
import { replaceFix } from "../diagnostics";
import { DEFAULT_PREFIX, type Keys } from "../document";
import { addBlock, writeEntity, writeWord } from "./edit";
import type { Fields } from "./fields";
import { translateJoint } from "./joints";
import { wordOf } from "./parser";
import type { Translation } from "./translation";
import { translateWorld } from "./world";

const ENGINE_PASSES = 4;
const ENGINE_SOFT_SIDE = 8;
const MOST_CANDIDATES = 300;

/** A joint file's blocks as the values of a scene. */
export function* translate(translation: Translation): Sliced<Keys> {
  const [worlds, systems] = ["world", "systems"].map((name) =>
    translation.sections(name).map((block) => translation.open(block)),
  );
  const particles: Keys[] = [];
  for (const block of translation.blocks("world", "entity")) {
    const entity = translation.open(block);
    particles.push(
      translation.from(entity, {
        id: nameOf(translation, entity),
        position: entity.read("position", "vector") ?? [0, 0, 0],
        velocity: entity.read("velocity", "vector"),
        mass: readMass(translation, entity),
        pinned: entity.read("dynamic", "flag") === false || undefined,
        radius: readRadius(entity),
        color: entity.read("color", "color"),
      }),
    );
    if (isSliceEnd(particles.length)) yield;
  }

  const positions = new Map(particles.map(({ id, position }) => [String(id), position as number[]]));
  const counters: Fields[] = [];
  const constraints: Keys[] = [];
  for (const block of translation.blocks("systems", "joint")) {
    const joint = translation.open(block);
    const [a, b] = ["on", "other"].map((key) => resolveEntity(translation, joint, key, positions));
    const { type, ...keys } = translateJoint(translation, joint);
    // An entity may well be called c1.
    const id = positions.has(DEFAULT_PREFIX.constraints + constraints.length)
      ? `joint ${constraints.length}`
      : undefined;
    constraints.push(translation.from(joint, { id, type, a, b, ...keys }));
    counters.push(joint);
    if (isSliceEnd(constraints.length)) yield;
  }

  const builders = translateSoftBodies(translation, counters);
  const world = translateWorld(translation, worlds);
  const title = worlds.map((fields) => fields.read("title", "word")).findLast(Boolean);
  const solver = translateSolver(
    translation,
    [translation.open(translation.file), ...worlds, ...systems],
    counters,
  );
  translation.finish();
  const fallsUp = Array.isArray(world?.gravity) && world.gravity[1] > 0;
  return translation.from(undefined, {
    title,
    yDown: fallsUp ? false : undefined,
    solver,
    world,
    builders,
    particles,
    constraints,
  });
}

/** The passes are the free-standing `iterations`, else the most that a joint or a soft body asks for. */
function translateSolver(
  translation: Translation,
  free: readonly Fields[],
  counters: readonly Fields[],
): Keys {
  const asked = (all: readonly Fields[]): { fields: Fields; passes: number }[] =>
    all
      .map((fields) => ({ fields, passes: fields.read("iterations", "count") ?? 0 }))
      .filter(({ passes }) => passes > 0);
  const [standing, ...others] = asked(free).reverse();
  for (const { fields } of others)
    fields.remark("error", "iterations", "iterations is written twice; keep one of them");
  const most = asked(counters).sort((a, b) => b.passes - a.passes)[0];
  const { fields, passes } = standing ?? most ?? { fields: free.at(-1), passes: ENGINE_PASSES };
  return translation.from(fields, { passes });
}

function translateSoftBodies(translation: Translation, counters: Fields[]): Keys[] {
  const bodies = translation.opened("world", "soft");
  const names = bodies.map((body) => nameOf(translation, body));
  const links = new Map<string | undefined, Keys>();
  for (const system of translation.opened("systems", "soft")) {
    const name = system.require("body", "word");
    const span = system.find("body")?.value;
    const link = translation.from(system, {
      stiffness: system.read("stiffness", "number"),
      damping: system.readShare("damping"),
    });
    if (span && name !== undefined && !names.includes(name)) {
      const near = nearest(name, names.map(String));
      const advice = near ? `did you mean ${near}?` : "declare it in world";
      translation.diagnostics.addSyntax("error", span, `no soft body ${clip(name)}; ${advice}`, near);
    } else if (name !== undefined && links.has(name)) {
      const message = `${clip(name)} has a soft system already, and its links keep the stiffness and damping of that one`;
      system.remark("warning", "body", message);
    } else links.set(name, link);
    counters.push(system);
  }

  return bodies.map((body, place) => {
    const id = names[place];
    if (id !== undefined && !links.has(id)) {
      const message = `nothing holds ${clip(id)} together; add soft { body = ${clip(id)} } to systems`;
      translation.diagnostics.addSyntax("warning", body.block.head, message);
    }
    return translation.from(body, {
      type: "lattice",
      id,
      origin: body.read("origin", "vector"),
      nx: body.read("nx", "count") ?? ENGINE_SOFT_SIDE,
      ny: body.read("ny", "count") ?? ENGINE_SOFT_SIDE,
      nz: body.read("nz", "count"),
      spacing: body.read("spacing", "number"),
      mass: readMass(translation, body),
      radius: readRadius(body),
      color: body.read("color", "color"),
      shear: true,
      bend: true,
      link: links.get(id) ?? { enabled: false },
    });
  });
}

function readMass({ diagnostics }: Translation, fields: Fields): number | undefined {
  const mass = fields.read("mass", "number");
  const [setting, dynamic] = [fields.find("mass"), fields.find("dynamic")];
  if (mass === 0 && setting && !/^false$/i.test(String(dynamic?.value.value))) {
    const isEntity = fields.block.name === "entity";
    const advice = isEntity ? "write dynamic = false to pin it in both" : "write a mass above 0";
    diagnostics.addFirst("warning", setting.value, () => ({
      message: `a mass of 0 pins it here, but not in the PWE engine; ${advice}`,
      fixes:
        isEntity && !dynamic
          ? [replaceFix({ start: setting.start, end: setting.value.end }, "dynamic = false")]
          : undefined,
    }));
  }
  return mass;
}

/** A `size` is a radius, or the three sides of a box. */
function readRadius(fields: Fields): number | undefined {
  if (!Array.isArray(fields.find("size")?.value.value)) return fields.read("size", "number");
  if (fields.read("size", "vector"))
    fields.remark(
      "warning",
      "size",
      "this size is ignored: it draws a box, and Tautline takes only a radius",
    );
  return undefined;
}

function nameOf({ diagnostics }: Translation, { block }: Fields): string | undefined {
  if (!block.label)
    diagnostics.addSyntax("error", block.head, `this ${block.name} needs a name before its {`);
  return block.label && wordOf(block.label);
}

/** Where an end is missing or bad, a name that the scene's reader will then miss at the same place. */
function resolveEntity(
  translation: Translation,
  joint: Fields,
  key: string,
  positions: ReadonlyMap<string, readonly number[]>,
): string {
  const name = joint.require(key, "word");
  const span = joint.find(key)?.value;
  if (name === undefined || !span || positions.has(name)) return name ?? "";
  translation.diagnostics.addFirst("error", span, () => {
    const ends = ["on", "other"].map((end) => joint.find(end)?.value.value);
    const near = nearest(
      name,
      [...positions.keys()].slice(0, MOST_CANDIDATES).filter((other) => !ends.includes(other)),
    );
    const neighbour = positions.get(String(ends.find((end) => end !== name)));
    const length = joint.find("length")?.value.value;
    const position = neighbour?.with(0, neighbour[0] + (typeof length === "number" ? length : 1)) ?? [
      0, 0, 0,
    ];
    const declaration = addBlock(translation, "world", writeEntity(name, { position }));
    return {
      message: `no entity ${clip(name)}; ${near ? `did you mean ${near}?` : "declare it in world"}`,
      fixes: [
        ...(near ? [replaceFix(span, writeWord(near))] : []),
        { title: `Declare ${clip(name)}`, splices: [declaration] },
      ],
    };
  });
  return name;
}
