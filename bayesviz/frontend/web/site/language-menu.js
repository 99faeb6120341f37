// Builds the menu in which the visitor chooses the page's language.
import { optionElements } from "../controls/fields.js";
import { h } from "../dom.js";
import { language, say } from "../i18n.js";

/** @param {Protocol.Site} site @param {(code: string) => void} onChoose */
export function languageMenu({ languages }, onChoose) {
  const label = say("Language");
  const select = h("select", { ariaLabel: label }, ...optionElements(Object.entries(languages)));
  for (const option of select.options) option.lang = option.value;
  select.value = language;
  select.onchange = () => onChoose(select.value);
  return h("label.bv-language", { title: label }, h("span", languages[language]), select);
}
