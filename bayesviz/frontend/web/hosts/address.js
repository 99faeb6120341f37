// Reads and writes the address bar and the browser's history. Only this module writes them; Streamlit never does.
import { formatQuery } from "../urls.js";

// These names in an address are not settings of a lesson. Streamlit, which serves the app, reads the last two.
const APP_PARAMETERS = ["lang", "embed", "embed_options"];

let isWriting = false;

/** @param {string | URL} url @param {boolean} addToHistory */
function write(url, addToHistory) {
  isWriting = true;
  history[addToHistory ? "pushState" : "replaceState"]({}, "", url);
  isWriting = false;
}

// After two quick presses of Back, Streamlit would add the first page to the history again, and so break Forward.
/** @param {Event & { navigationType: string, destination: { sameDocument: boolean } }} event */
function blockStreamlitPushes(event) {
  if (event.navigationType === "push" && event.destination.sameDocument && !isWriting) event.preventDefault();
}
Reflect.get(window, "navigation")?.addEventListener("navigate", blockStreamlitPushes);

const entries = () => [...new URLSearchParams(location.search)];

export const addressValues = () => Object.fromEntries(entries().filter(([name]) => !APP_PARAMETERS.includes(name)));

export const linkedLanguage = () => new URLSearchParams(location.search).get("lang");

/** @param {string} slug a lesson's name in URLs, "lecture", or "" for the home page */
export const isAt = (slug) => decodeURIComponent(location.pathname).endsWith(`/${slug}`);

export const writeHomeAddress = () => write(`./${location.search}`, false);

/** @param {Protocol.Query} values @param {boolean} addToHistory @param {string} [lang] */
export function writeAddress(values, addToHistory, lang) {
  const query = new URLSearchParams([
    ...Object.entries(values),
    ...entries().filter(([name]) => APP_PARAMETERS.includes(name)),
  ]);
  if (lang) query.set("lang", lang);
  const search = formatQuery(query) && `?${formatQuery(query)}`;
  write(location.pathname + search, addToHistory);
  // Streamlit Community Cloud shows the app in an iframe. This message makes it update the address of the outer page.
  if (parent !== window) parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: search }, "*");
}

// Opens another page of the app. The `popstate` event makes Streamlit run that page, as it does after Back.
/** @param {string} href */
export function goTo(href) {
  const url = new URL(href);
  for (const [name, text] of entries()) if (name.startsWith("embed")) url.searchParams.append(name, text);
  write(url, true);
  dispatchEvent(new PopStateEvent("popstate"));
}
