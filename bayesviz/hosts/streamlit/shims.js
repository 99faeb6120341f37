// Streamlit's bundle stops as it loads, with a blank page, where either of these is missing. Newer browsers skip both.
{
  // Before Safari 18.4, Chrome 122 and Firefox 131.
  const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
  if (!iterators.toArray) {
    const value = function () {
      return Array.from(this);
    };
    Object.defineProperty(iterators, "toArray", { value, writable: true, configurable: true });
  }

  // Before Safari 17. The flag v serves only to name the anchors of headings, which we turn off.
  if (!("unicodeSets" in RegExp.prototype)) {
    const build = (Native, [source, flags]) => {
      if (!flags?.includes("v")) return new Native(source, flags);
      try {
        return new Native(source, flags.replace("v", "u"));
      } catch (_) {
        return new Native("(?!)", flags.replace("v", ""));
      }
    };
    window.RegExp = new Proxy(RegExp, { construct: build, apply: (Native, _, given) => build(Native, given) });
  }
}

// Streamlit fetches its 0.4 MB of icons at once, by asking for a space in their font. This leaves them until one is shown.
for (const font of document.fonts) if (font.family.includes("Material Symbols")) font.unicodeRange = "U+21-10FFFF";
