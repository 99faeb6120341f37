// The address bar, which the browser alone keeps.
import { textOf } from "../teaching/scene-address.js";

const HOSTS_OWN = ["lang", "embed", "embed_options"]; // names in an address that are no settings

const entries = () => [...new URLSearchParams(location.search)];

export const addressValues = () => Object.fromEntries(entries().filter(([name]) => !HOSTS_OWN.includes(name)));

/** @param {string} page */
export const isAt = (page) => decodeURIComponent(location.pathname).endsWith(`/${page}`);

/** @param {Protocol.Query} values @param {boolean} isNewStep in the browser's history @param {string} [lang] */
export function writeAddress(values, isNewStep, lang) {
  const query = new URLSearchParams([
    ...Object.entries(values),
    ...entries().filter(([name]) => HOSTS_OWN.includes(name)),
  ]);
  if (lang) query.set("lang", lang);
  const search = textOf(query) && `?${textOf(query)}`;
  history[isNewStep ? "pushState" : "replaceState"]({}, "", location.pathname + search);
  // Community Cloud shows the app in a frame, and its own address follows this message.
  if (parent !== window) parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: search }, "*");
}
