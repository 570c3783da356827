import { formatCount, formatNumber } from "../../../src/math/format";
import type { SceneInfo, Topology, Variant } from "../../../src/protocol";
import { orderName, ordersContacts } from "../../names";
import { passesOf, showsPasses } from "../../position";

export const MOST_VARIANTS = 4;

export interface Preset {
  readonly label: string;
  readonly variant: Variant;
}

/** The comparisons that people make first, leaving out those that would change nothing. */
export function presetsFor({ solver, world, surfaces }: Topology, methods: SceneInfo["methods"]): Preset[] {
  const { passes, substeps, order, method, omega, mistakes, contactsFirst } = solver;
  const preset = (label: string, set: Record<string, unknown>): Preset => ({
    label,
    variant: { title: label, solver: set },
  });
  const otherWay = contactsFirst ? "last" : "first";
  const halfRate = world && `${formatNumber(0.5 / world.dt, 3)} frames a second`;
  return [
    order === "reverse"
      ? preset("Input order", { order: "input" })
      : preset("Reversed", { order: "reverse" }),
    order !== "alternating" && preset("Alternating", { order: "alternating" }),
    order !== "random" && preset("Random order", { order: "random" }),
    order !== "colored" && preset("Red-black", { order: "colored" }),
    surfaces && ordersContacts(methods, method) && preset(`Contacts ${otherWay}`, { contactOrder: otherWay }),
    ...methods.map(
      ({ name, title }) =>
        name !== method &&
        preset(title, {
          method: name,
          ...(contactsFirst && !ordersContacts(methods, name) && { contactOrder: "last" }),
        }),
    ),
    ...Object.entries(methods.find(({ name }) => name === method)?.settings ?? {}).map(
      ([key, { worthTrying, needsWorld, default: usual }]) =>
        worthTrying &&
        (world !== null || !needsWorld) &&
        ((solver.settings[key] ?? usual) === usual
          ? preset(worthTrying.title, { [key]: worthTrying.value })
          : preset(`${worthTrying.title} off`, { [key]: usual })),
    ),
    // A moving scene can blow up from 4/3 on.
    omega === 1 ? preset("Over-relaxed", { omega: world ? 1.25 : 1.5 }) : preset("Not relaxed", { omega: 1 }),
    world && preset("Twice the passes", { passes: 2 * passes }),
    world && passes > 1 && preset("Substeps for passes", { passes: 1, substeps: passes * substeps }),
    world && halfRate && { label: halfRate, variant: { title: halfRate, world: { dt: 2 * world.dt } } },
    mistakes.length > 0 && preset("No mistakes", { mistakes: [] }),
  ].filter((each): each is Preset => Boolean(each));
}

/** The highest N of a run that is called "Variant N", by its title or for want of one. */
export function highestNumber(compare: readonly Variant[]): number {
  return Math.max(
    compare.length,
    ...compare.map(({ title = "" }) => Number(/^Variant (\d{1,6})$/.exec(title)?.[1] ?? 0)),
  );
}

function settings({ solver, world }: Topology): string[] {
  return [
    solver.method,
    `${orderName(solver)} order`,
    formatCount(solver.passes, "pass", "passes"),
    world ? formatCount(solver.substeps, "substep") : "",
    `ω ${formatNumber(solver.omega)}`,
    world ? `${formatNumber(1 / world.dt, 3)} fps` : "",
    solver.mistakes.join(", ") || "no mistakes",
    `contacts ${solver.contactsFirst ? "first" : "last"}`,
  ];
}

/** How a run differs from the scene's own. For that one itself, its main settings. */
export function describeRun(run: Topology, own: Topology, variant?: Variant): string {
  if (run.engine) {
    const substeps = run.solver.substeps > 1 && formatCount(run.solver.substeps, "substep");
    return (
      [showsPasses(run) && formatCount(passesOf(run), "pass", "passes"), substeps]
        .filter(Boolean)
        .join(" · ") || run.engine.title
    );
  }
  const ours = settings(own);
  const keys = Object.entries(run.solver.settings)
    .filter(([key, value]) => run === own || value !== own.solver.settings[key])
    .map(([key, value]) => `${key} ${typeof value === "number" ? formatNumber(value) : value}`);
  if (run === own)
    return [
      ...ours.slice(0, own.solver.substeps > 1 ? 4 : 3),
      ...(own.solver.contactsFirst ? ours.slice(-1) : []),
      ...keys,
    ].join(" · ");
  // A trace or a user's solver: its settings are not known.
  if (!variant) return "recorded";
  const overridden = [
    ...Object.keys(variant.world ?? {}).filter((key) => key !== "dt"),
    ...Object.keys(variant.set ?? {}),
  ].map((name) => `${name} changed`);
  return (
    [...settings(run).filter((text, place) => text !== ours[place]), ...keys, ...overridden].join(" · ") ||
    "same settings"
  );
}
