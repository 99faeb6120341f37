// Opens a bundle: one script that holds all modules, for a host that would fetch them slowly or has no folder.

const IMPORT = /(?<=\bfrom ")[^"]+\.js(?=";$)/gm;

/** @param {Record<string, string>} modules @param {string} path @param {Map<string, string>} made @returns {string} */
export function moduleUrl(modules, path, made = new Map()) {
  const known = made.get(path);
  if (known) return known;
  const source = modules[path].replace(IMPORT, (other) => moduleUrl(modules, other, made));
  const address = URL.createObjectURL(new Blob([source, `//# sourceURL=${path}`], { type: "text/javascript" }));
  made.set(path, address);
  return address;
}
