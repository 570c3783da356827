export { activateEditor as activate } from "../editor/activate";
