import { Option, type Command } from "commander";
import { readScene } from "../compile/read-scene";
import type { Scene, Variant } from "../compile/scene";
import { withSettings } from "../edits/with-settings";
import { ORDERS } from "../model/choices";
import { LIMITS } from "../model/limits";
import { findItem } from "../model/model";
import { METHODS, keysRefusedBy } from "../solver/methods/registry";
import type { Context } from "./context";
import { Exit, Status } from "./exit";
import { positiveNumber, wholeNumber } from "./options";

export interface SolverFlags {
  passes?: number;
  substeps?: number;
  dt?: number;
  order?: string;
  method?: string;
  omega?: number;
}

/** Adds the flags that replace a scene's settings, but for those that the command already has. */
export function addSolverFlags(command: Command): Command {
  const options = [
    new Option(
      "--passes <n>",
      'solver iterations in each substep, or in all for a scene with no "world"',
    ).argParser(wholeNumber(1, LIMITS.passes)),
    new Option("--substeps <n>", "substeps in each frame").argParser(wholeNumber(1, LIMITS.substeps)),
    new Option("--dt <seconds>", "the length of a frame, such as 0.01 or 1/120").argParser(positiveNumber),
    new Option(
      "--order <order>",
      `the order of the constraints: ${ORDERS.join(", ")}, or their ids with commas between them`,
    ),
    new Option("--method <method>", "how the constraints are solved").choices(
      METHODS.map(({ name }) => name),
    ),
    new Option("--omega <x>", "multiply every correction by this (over-relaxation)").argParser(
      positiveNumber,
    ),
  ];
  for (const option of options) {
    if (!command.options.some(({ long }) => long === option.long)) command.addOption(option);
  }
  return command;
}

/**
 * The scene with the flags written into its text, or the scene itself if there are none. A joint file that cannot
 * say them becomes a scene file. Items keep their indices, so the given scene still tells where each is in the file.
 */
export function withSolverFlags(scene: Scene, flags: SolverFlags, context: Context): Scene {
  const { variant, varied } = readWithFlags(scene, flags, context);
  return varied === scene ? scene : withSettings(scene, variant);
}

/** The flags as overrides, and the scene read with them from the text as it is. Prints what is wrong with them. */
export function readWithFlags(
  scene: Scene,
  flags: SolverFlags,
  context: Context,
): { variant: Variant; varied: Scene } {
  const { passes, substeps, dt, method, omega } = flags;
  const moving = scene.model.world !== null;
  if (!moving) warnOfStillSolve(context, { substeps, dt });
  const order = flags.order === undefined ? undefined : orderFrom(flags.order, scene);
  const given = Object.entries({ passes, substeps: moving ? substeps : undefined, order, method, omega });
  const solver = Object.fromEntries(given.filter(([, value]) => value !== undefined));
  const world = moving && dt !== undefined ? { dt } : undefined;
  if (Object.keys(solver).length === 0 && !world) return { variant: {}, varied: scene };

  for (const key of method ? keysRefusedBy(method, scene.model.solver.settings) : [])
    context.err(`warning: "${key}" is left out: the method "${method}" does not take it`);
  const { text, format, files } = scene;
  const variant = { solver, world };
  const { scene: varied, diagnostics } = readScene(text, { format, files, variant });
  const told = diagnostics.length > 0 ? readScene(text, { format, files }).diagnostics : [];
  const known = new Set(told.map(({ message }) => message));
  for (const { severity, message } of diagnostics) {
    if (!known.has(message)) context.err(`${severity}: with these options, ${message}`);
  }
  if (!varied) throw new Exit(Status.usage);
  return { variant, varied };
}

/** Names those of these flags that were given. */
export function warnOfStillSolve(context: Context, flags: Record<string, number | undefined>): void {
  for (const [flag, value] of Object.entries(flags)) {
    if (value !== undefined)
      context.err(
        `warning: --${flag} is ignored: a scene without "world" is a still solve, which has no time`,
      );
  }
}

function orderFrom(text: string, { model }: Scene): string | string[] {
  if (ORDERS.some((name) => name === text)) return text;
  const ids = text.split(",").map((id) => id.trim());
  const unknown = ids.find((id) => findItem(model, id)?.sort !== "constraint");
  if (unknown === undefined) return ids;
  throw new Exit(
    Status.usage,
    `error: --order takes ${ORDERS.join(", ")}, or constraints' ids; "${unknown}" is none of them`,
  );
}
