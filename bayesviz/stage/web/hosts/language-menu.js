// The menu of languages, and the choice that this browser remembers.
import { optionsOf } from "../controls/fields.js";
import { h } from "../dom.js";
import { myLanguage } from "../link/storage.js";
import { addressValues, writeAddress } from "./address.js";

/** @param {Protocol.Surroundings} surroundings */
export function languageMenu({ language, names, label }) {
  const select = h("select", { ariaLabel: label }, ...optionsOf(Object.entries(names)));
  for (const option of select.options) option.lang = option.value;
  select.value = language;
  select.onchange = () => {
    myLanguage.write(select.value);
    writeAddress(addressValues(), true, select.value);
    dispatchEvent(new PopStateEvent("popstate")); // Streamlit then runs the page at its new address.
  };
  return h("label.bv-language", { title: label }, h("span", {}, names[language]), select);
}

// The visitor's last choice, if the page ought to be in that and is not.
/** @param {Protocol.Surroundings} surroundings */
export function overdueChoice({ language, names, linked }) {
  const code = myLanguage.read();
  return !linked && code !== language && Object.hasOwn(names, code) ? code : "";
}
