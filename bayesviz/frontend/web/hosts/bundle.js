// Loads modules from a bundle, which is one script that holds the source of every module. See frontend/assets.py.

const IMPORT = /(?<=\bfrom ")[^"]+\.js(?=";$)/gm;

// Returns a blob URL from which a module can be imported. Its own imports are rewritten to such URLs first.
/** @param {Record<string, string>} modules @param {string} path @param {Record<string, string>} urls */
export function moduleUrl(modules, path, urls = {}) {
  if (!urls[path]) {
    const source = modules[path].replace(IMPORT, (imported) => moduleUrl(modules, imported, urls));
    urls[path] = URL.createObjectURL(new Blob([source, `//# sourceURL=${path}`], { type: "text/javascript" }));
  }
  return urls[path];
}
