// The address bar, which the browser alone keeps.
import { textOf } from "../teaching/scene-address.js";

const HOSTS_OWN = ["lang", "embed", "embed_options"]; // names in an address that are no settings

let isWriting = false;

/** @param {string | URL} address @param {boolean} isNewStep in the browser's history */
function write(address, isNewStep) {
  isWriting = true;
  history[isNewStep ? "pushState" : "replaceState"]({}, "", address);
  isWriting = false;
}

// After two quick presses of Back, Streamlit would add the page of the first again, and so erase the way forward.
/** @param {Event & { navigationType: string, destination: { sameDocument: boolean } }} event */
function declineOthers(event) {
  if (event.navigationType === "push" && event.destination.sameDocument && !isWriting) event.preventDefault();
}
Reflect.get(window, "navigation")?.addEventListener("navigate", declineOthers);

const entries = () => [...new URLSearchParams(location.search)];

export const addressValues = () => Object.fromEntries(entries().filter(([name]) => !HOSTS_OWN.includes(name)));

export const linkedLanguage = () => new URLSearchParams(location.search).get("lang");

/** @param {string} page */
export const isAt = (page) => decodeURIComponent(location.pathname).endsWith(`/${page}`);

export const writeHomeAddress = () => write(`./${location.search}`, false);

/** @param {Protocol.Query} values @param {boolean} isNewStep @param {string} [lang] */
export function writeAddress(values, isNewStep, lang) {
  const query = new URLSearchParams([
    ...Object.entries(values),
    ...entries().filter(([name]) => HOSTS_OWN.includes(name)),
  ]);
  if (lang) query.set("lang", lang);
  const search = textOf(query) && `?${textOf(query)}`;
  write(location.pathname + search, isNewStep);
  // Community Cloud shows the app in a frame, and its own address follows this message.
  if (parent !== window) parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: search }, "*");
}

// Streamlit runs the page at the new address, as it does after Back. So it never has to write an address itself.
/** @param {string} address of a page of the app */
export function goTo(address) {
  const url = new URL(address);
  for (const [name, text] of entries()) if (name.startsWith("embed")) url.searchParams.append(name, text);
  write(url, true);
  dispatchEvent(new PopStateEvent("popstate"));
}
