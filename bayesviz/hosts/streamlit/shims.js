// Polyfills for two features without which Streamlit's bundle fails to load and leaves a blank page.
{
  // Iterator.prototype.toArray is missing before Safari 18.4, Chrome 122 and Firefox 131.
  const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
  if (!iterators.toArray) {
    const value = function () {
      return Array.from(this);
    };
    Object.defineProperty(iterators, "toArray", { value, writable: true, configurable: true });
  }

  // The RegExp flag v is missing before Safari 17. Streamlit uses it only for heading anchors, which we turn off.
  if (!("unicodeSets" in RegExp.prototype)) {
    const build = (Native, [source, flags]) => {
      if (!flags?.includes("v")) return new Native(source, flags);
      try {
        return new Native(source, flags.replace("v", "u"));
      } catch (_) {
        return new Native("(?!)", flags.replace("v", "")); // This pattern never matches.
      }
    };
    window.RegExp = new Proxy(RegExp, { construct: build, apply: (Native, _, given) => build(Native, given) });
  }
}

// Streamlit loads its 0.4 MB icon font at once, by asking for a space in that font. Taking the space out of the font's
// range delays the download until an icon is shown.
for (const font of document.fonts) if (font.family.includes("Material Symbols")) font.unicodeRange = "U+21-10FFFF";
