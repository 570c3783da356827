import type { Sliced } from "../base/slices";
import { VERSION } from "../model/limits";
import { substepLength, type Model } from "../model/model";
import { Names } from "../model/names";
import { retimeEvents } from "../model/retime";
import { adviseOn } from "./advice";
import { checkCollisions } from "./check-collisions";
import { checkMethod } from "./check-method";
import { adviseOnVariants, checkSet, readCompare } from "./compare";
import { checkConstraints, compileConstraints } from "./constraints";
import type { CompileContext } from "./context";
import { declareFixes } from "./declare";
import { scene as sceneKeys, type SceneKeys } from "./definitions/scene";
import { Dimension } from "./dimension";
import { checkEvents, readEvents } from "./events";
import { readExpectations } from "./expectations";
import { addBodies, readNodes, sizeOf } from "./nodes";
import { peekKey } from "./overrides";
import { readPlots } from "./plots";
import { admit, readBuilders, type Built } from "./run-builders";
import type { Plot, SourceMap, Variant, WrittenExpectation } from "./scene";
import { readSolver, settingsKeys, toWorld } from "./settings";
import { mapSource } from "./source-map";

export interface Assembly {
  /** The scene's values, in our own spelling and with their defaults. */
  readonly keys: Partial<SceneKeys>;
  readonly builders: readonly Built[];
  /** After an error only its names are worth reading. */
  readonly model: Model;
  readonly compare: readonly Variant[];
  readonly expect: readonly WrittenExpectation[];
  readonly plots: readonly Plot[];
  /** Null after an error. */
  readonly source: SourceMap | null;
}

const joinLines = (prose: string | string[] = ""): string => [prose].flat().join(" ");

/** Takes a document's values to a model, reporting every mistake on the way. Null if the scene is refused. */
export function* assemble(context: CompileContext, variant: Variant): Sliced<Assembly | null> {
  const { document, checker, ids, report } = context;
  const version = Number(peekKey(document.value, "version"));
  if (version > VERSION) {
    report.error(
      ["version"],
      `this scene is of version ${version}, and this Tautline reads version ${VERSION}; update Tautline`,
    );
    return null;
  }
  const dimensions = new Dimension(context, peekKey(document.value, "dimension") !== undefined);
  const top = checker.keys(sceneKeys, document.value, []) ?? {};
  const settings = settingsKeys(context, top, variant, []);
  const yDown = top.yDown ?? (settings.world?.gravity[1] ?? 0) > 0;

  const removed = (top.events ?? []).flatMap((event) => peekKey(event, "remove") ?? []).map(String);
  const builders = yield* readBuilders(
    context,
    top.builders ?? [],
    yDown ? 1 : -1,
    removed,
    settings.world?.collisions === "all",
  );
  const { particles = [], bodies = [], constraints: written = [] } = top;
  if (!admit(context, ["particles"], particles.length + bodies.length, 0)) return null;
  if (!admit(context, ["constraints"], 0, written.length)) return null;
  const { nodes, bodies: bodyKeys } = yield* readNodes(context, top, builders);
  const checked = yield* checkConstraints(context, written, nodes);
  yield* ids.checkClashes();
  const pending = checkEvents(context, top.events ?? []);

  const dimension = dimensions.settle(top.dimension, builders, bodyKeys, checked);
  addBodies(context, nodes, bodyKeys, dimension);
  const collides = builders.some(({ product }) => product.collides);
  const world = settings.world ? toWorld(settings.world, collides) : null;
  const solver = readSolver(context, settings.solver);
  const h = substepLength({ world, solver });
  const scenery = {
    ...nodes,
    nodeCount: nodes.count,
    dimension,
    moving: world !== null,
    h,
    omega: solver.omega,
  } as const;
  ids.declare = (id, others, [section, place]) =>
    declareFixes(scenery, id, others, section === "constraints" ? checked[Number(place)] : null);
  const constraints = yield* compileConstraints(context, scenery, builders, checked);
  const events = readEvents(context, pending, nodes, constraints);

  const model: Model = {
    title: top.title ?? "",
    description: joinLines(top.description),
    question: joinLines(top.question),
    dimension,
    yDown,
    size: yield* sizeOf(nodes),
    solver,
    world,
    nodes: nodes.named(new Names(ids.groups.node)),
    constraints,
    events: top.world && world ? retimeEvents(events, top.world.dt, world.dt) : events,
  };
  const compared = readCompare(context, top, model, builders);
  const compare = compared.map(({ variant }) => variant);
  checkSet(context, variant, ["compare"], model, builders);
  const expect = yield* readExpectations(context, top.expect ?? [], model);
  const plots = readPlots(context, top.plots ?? [], model);
  const read = { keys: top, builders, model, compare, expect, plots };
  if (report.errorCount > 0) return { ...read, source: null };
  const source = yield* mapSource(document, top, builders);
  checkCollisions(model, settings.world?.collisions !== undefined, report);
  yield* checkMethod(model, source, report);
  if (report.errorCount > 0) return { ...read, source: null };
  adviseOn(model, source, report);
  // The model of one variant is no ground for judging the others.
  if (Object.keys(variant).length === 0) yield* adviseOnVariants(context, compared, model, source);
  return { ...read, source };
}
