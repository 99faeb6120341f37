// The menu of languages.
import { optionsOf } from "../controls/fields.js";
import { h } from "../dom.js";
import { language, say } from "../words.js";

/** @param {Protocol.Site} site @param {(code: string) => void} choose */
export function languageMenu({ languages }, choose) {
  const label = say("Language");
  const select = h("select", { ariaLabel: label }, ...optionsOf(Object.entries(languages)));
  for (const option of select.options) option.lang = option.value;
  select.value = language;
  select.onchange = () => choose(select.value);
  return h("label.bv-language", { title: label }, h("span", {}, languages[language]), select);
}
