import type { ViewContext } from "../component";
import { CompareTab } from "./compare/compare-tab";
import { createExplainTab } from "./explain";
import { createMistakesTab } from "./mistakes";
import { constraintRows } from "./tables/constraint-rows";
import { nodeRows, nodeTableLabel } from "./tables/node-rows";
import { Table } from "./tables/table";
import type { Tab } from "./tabs";

export function createTabs(context: ViewContext): Tab[] {
  return [
    {
      name: "constraints",
      label: "Constraints",
      component: new Table(context, "Constraints", constraintRows),
    },
    {
      name: "particles",
      label: "Particles",
      labelFor: ({ topology }) => nodeTableLabel(topology),
      component: new Table(context, "Particles", nodeRows),
    },
    { name: "explain", label: "Explain", large: true, component: createExplainTab(context) },
    {
      name: "compare",
      label: "Compare",
      large: true,
      count: ({ scene }) => scene.runs.length - 1,
      component: new CompareTab(context),
    },
    {
      name: "mistakes",
      label: "Mistakes",
      large: true,
      isFor: ({ topology }) => topology.engine === null,
      count: ({ topology }) => topology.solver.mistakes.length,
      component: createMistakesTab(context),
    },
  ];
}
