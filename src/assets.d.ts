/** A style sheet, which the build gathers into one file beside the bundle. */
declare module "*.css";
