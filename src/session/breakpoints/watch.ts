import { ExpressionError } from "../../expressions/value";
import type { RunState } from "../../solver/run-source";
import type { Watch } from "../../timeline/search";
import type { Stop } from "../events";
import type { Binding, Breakpoint } from "./breakpoint";
import { FILTER_TRIGGERS } from "./filter-triggers";
import type { ExceptionFilter } from "./filters";
import type { Firing, Trigger } from "./triggers";

interface Armed {
  readonly trigger: Trigger;
  readonly stop: Stop;
  readonly binding?: Binding;
  hits: number;
}

/** Breakpoints and exception filters as one watch. Null if there is nothing to watch for. */
export function watchFor(
  breakpoints: readonly Breakpoint[],
  filters: Iterable<ExceptionFilter>,
): Watch<Stop> | null {
  const armed: Armed[] = [];
  for (const { id, request, binding } of breakpoints) {
    const reason =
      "line" in request ? "breakpoint" : "property" in request ? "data breakpoint" : "function breakpoint";
    if (binding)
      armed.push({ trigger: binding.makeTrigger(), stop: { reason, breakpointIds: [id] }, binding, hits: 0 });
  }
  for (const filter of filters) {
    const trigger = FILTER_TRIGGERS[filter]?.();
    if (trigger) armed.push({ trigger, stop: { reason: "exception", filter }, hits: 0 });
  }
  if (armed.length === 0) return null;

  const remembersTick = armed.some(({ trigger }) => trigger.remembersTick);
  return {
    memory: armed.some(({ binding }) => binding?.hitCondition) ? "run" : remembersTick ? "tick" : "none",
    reset(state) {
      for (const each of armed) {
        each.hits = 0;
        each.trigger.reset?.(state);
      }
    },
    check(state, log) {
      let found: Stop | null = null;
      // Every one is asked, as each keeps its own count and its own last value.
      for (const each of armed) {
        const firing = each.trigger.check(state);
        const stop = firing && judge(each, firing, state, log);
        if (stop) found = found ? merged(found, stop) : stop;
      }
      return found;
    },
  };
}

function merged(first: Stop, second: Stop): Stop {
  return {
    ...second,
    ...first,
    breakpointIds: [...(first.breakpointIds ?? []), ...(second.breakpointIds ?? [])],
  };
}

function judge(armed: Armed, firing: Firing, state: RunState, log: (line: string) => void): Stop | null {
  const { condition, hitCondition, logMessage } = armed.binding ?? {};
  const scope = { state, constraint: firing.constraint, contact: firing.contact };
  try {
    for (let other = 0; condition && !condition(scope); other++) {
      if (!firing.others || other === firing.others.length) return null;
      scope.constraint = firing.others[other];
    }
    armed.hits++;
    if (hitCondition && !hitCondition(armed.hits)) return null;
    if (!logMessage) return { ...armed.stop, ...firing.explain?.(scope.constraint) };
    log(logMessage(scope));
    return null;
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    return {
      ...armed.stop,
      notice: { tone: "problem", text: `This breakpoint's expression failed: ${error.message}.` },
    };
  }
}
