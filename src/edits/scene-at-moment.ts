import { forEachSliced, mapSliced, type Sliced } from "../base/slices";
import { definitionsOf } from "../compile/definitions/constraint";
import { body } from "../compile/definitions/entries";
import { solver as solverKeys, world as worldKeys } from "../compile/definitions/settings";
import type { Scene } from "../compile/scene";
import { KINDS } from "../constraints/registry";
import { ConstraintState } from "../constraints/system";
import type { Keys } from "../formats/document";
import { writeSceneSliced } from "../formats/json/write";
import { degreesAboutZ, wrapAngle } from "../math/trig";
import { timeAfter } from "../model/clock";
import { vectorAt } from "../math/vec3";
import { VERSION } from "../model/limits";
import type { Model, SceneEvent } from "../model/model";
import { Draft } from "./draft";
import { stillExpected } from "./expectations";
import { eventKeys } from "./settings";
import { withoutDefaults, writtenOut } from "./written-out";

/** A run's state, laid out as in the solver. */
export interface MomentState {
  readonly pose: ArrayLike<number>;
  readonly velocity: ArrayLike<number>;
  /** Each constraint's `ConstraintState`: `active` while it takes part. */
  readonly life: ArrayLike<number>;
  /** The frames that are finished. */
  readonly frame: number;
  /** The frame that the moment is in, if that is the next one. */
  readonly inFrame?: number;
}

/**
 * A new scene file that starts at this moment, with all written out and the rest lengths that it had.
 * The moment's arrays must stay as they are until it is done.
 */
export function* sceneAtMomentSliced(scene: Scene, moment: MomentState): Sliced<string> {
  const draft = yield* Draft.of(scene);
  const { keys, model, builders } = draft;
  const { nodes, constraints } = model;
  const { inFrame = moment.frame } = moment;
  yield* forEachSliced(draft.mentions, ({ path, item, written }) => {
    if (typeof written !== "number") return;
    const holder = path.slice(0, -1).reduce((outer, step) => outer[step] as Keys, keys as Keys);
    holder[path[path.length - 1]] = nodes.names.at(item.index);
  });
  const made: Record<"particles" | "constraints", Keys[]>[] = [];
  for (const built of builders) made.push(yield* writtenOut(model, built));
  const all = (section: "particles" | "constraints"): Keys[] =>
    ([] as Keys[]).concat(...made.map((one) => one[section]), draft.section(section));
  const motion = (index: number): number[] | undefined => {
    const vector = vectorAt(moment.velocity, index);
    return vector.some((part) => part !== 0) ? draft.vector(vector) : undefined;
  };
  const carried = new Set(model.events.flatMap((event) => (event.type === "oscillate" ? event.node : [])));
  const placed = ({ id: _, position: __, ...rest }: Keys, node: number): Keys => ({
    id: nodes.names.at(node),
    position: draft.vector(vectorAt(moment.pose, node)),
    ...rest,
    // The speed of an oscillation comes from its event.
    velocity: carried.has(node) ? rest.velocity : motion(node),
  });
  const turned = (written: Keys, place: number): Keys => {
    const at = 3 * nodes.count + 4 * place;
    const turn =
      model.dimension === 2
        ? {
            orientation: undefined,
            angle: degreesAboutZ(moment.pose, at) || undefined,
            angularVelocity: moment.velocity[3 * (nodes.count + place) + 2] || undefined,
          }
        : {
            orientation: [0, 1, 2, 3].map((part) => moment.pose[at + part]),
            angularVelocity: motion(nodes.count + place),
          };
    return withoutDefaults(body, { ...placed(written, nodes.particleCount + place), ...turn });
  };
  const atRest = (written: Keys, c: number): Keys => ({
    id: constraints.names.at(c),
    ...withoutDefaults(definitionsOf(KINDS[constraints.kind[c]]).whole, written),
    ...draft.startingKeys(c, written),
    enabled: moment.life[c] === ConstraintState.active ? undefined : false,
  });

  return yield* writeSceneSliced({
    version: VERSION,
    title: keys.title && inFrame > 0 ? `${keys.title}, from frame ${inFrame}` : keys.title,
    description: keys.description,
    question: keys.question,
    dimension: keys.dimension && model.dimension,
    yDown: keys.yDown,
    solver: keys.solver && withoutDefaults(solverKeys, keys.solver),
    world:
      keys.world &&
      withoutDefaults(worldKeys, { ...keys.world, collisions: model.world?.collisions || undefined }),
    particles: yield* mapSliced(all("particles"), placed),
    bodies: yield* mapSliced(draft.section("bodies"), turned),
    constraints: yield* mapSliced(all("constraints"), atRest),
    events: model.events
      .flatMap((event) => stillToCome(model, event, moment.frame))
      .map((event) => eventKeys(draft, event)),
    compare: scene.compare.filter(({ set = {} }) => !builders.some(({ id }) => Object.hasOwn(set, id))),
    expect: scene.expect.flatMap(({ expectation }, place) =>
      expectation ? stillExpected(expectation, moment.frame) : [keys.expect?.[place]],
    ),
    plots: keys.plots,
  });
}

/** What is left of an event after so many frames, counted from there. */
function stillToCome(model: Model, event: SceneEvent, finished: number): SceneEvent[] {
  const frame = event.frame - finished;
  if (frame >= 1) return [{ ...event, frame }];
  if (!("frames" in event) || event.frames + frame <= 1) return [];
  const rest = { frame: 1, frames: event.frames + frame - 1 };
  if (event.type !== "oscillate") return [{ ...event, ...rest }];
  const swings = (timeAfter(model, finished) - timeAfter(model, event.frame - 1)) / event.period;
  return [{ ...event, ...rest, phase: wrapAngle(event.phase + 2 * Math.PI * swings) }];
}
