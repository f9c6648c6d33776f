/** Turns "head_yaw" into "Head yaw", and a scene's "(background)" into "Background". */
export function labelOf(name: string): string {
  const words = name.replaceAll("_", " ").replace(/^\((.+)\)$/, "$1");
  return words.charAt(0).toUpperCase() + words.slice(1);
}
