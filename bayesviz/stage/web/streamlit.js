// The stage as Streamlit components. ui/components.py loads this bundle and calls these by name.
import { h } from "./dom.js";
import { Editor } from "./editor.js";
import { coverOf } from "./figure.js";
import { loadPlotly } from "./plotly.js";
import { Stage } from "./stage.js";
import { myFiles, myPlaces, vault } from "./storage.js";
import { unpackOne } from "./unpack.js";

const REDRAW = 100; // ms for Streamlit to renew the rest of the page

let plotly, current;

vault.tidy(Object.values(myFiles.read().keys)).catch(() => {}); // a browser that blocks the vault has nothing in it

function preload() {
  return (plotly ??= loadPlotly(new URL("plotly.js.gz", import.meta.url)).catch(() =>
    new Promise((retry) => setTimeout(retry, 2000)).then(() => ((plotly = null), preload())),
  ));
}

// Streamlit's dialog on a lost connection would lock the page, while the lead slider needs no server.
new MutationObserver(() => {
  const dialog = document.querySelector("[data-testid=stDialog]");
  if (!current?.root.isConnected || dialog?.querySelector("h2")?.textContent !== "Connection error") return;
  dialog.querySelector("[aria-label=Close]").click();
  current.channel.lose();
}).observe(document.body, { childList: true });

// A link to another page carries this page's settings, so it waits for a change that is still on its way.
addEventListener(
  "click",
  (event) => {
    const anchor = event.target.closest?.("[data-testid=stPageLink-NavLink]");
    const link = current?.root.isConnected && current.link;
    if (!anchor || !link || link.settled || link.lost) return;
    event.preventDefault();
    event.stopPropagation();
    link.whenSettled(() => setTimeout(() => anchor.click(), REDRAW));
  },
  true,
);

export function early() {
  preload();
}

// A change of theme calls again with the same data.
function connect(part, { data, setTriggerValue }, receive) {
  current = part;
  part.channel.send = (request) => setTriggerValue("request", request);
  if (data.run !== part.run) receive();
  part.run = data.run;
  return () => part.close();
}

export function stage(component) {
  const { parentElement, data } = component;
  const mounted = (parentElement.stage ??= new Stage(parentElement, preload()));
  mounted.restyle();
  // Unpacking takes turns, so that a slow answer never overtakes a later one.
  return connect(mounted, component, () => {
    mounted.turn = Promise.allSettled([mounted.turn]).then(async () => {
      mounted.link.receive({ ...data, frame: await unpackOne(data.frame), ghost: await unpackOne(data.ghost) });
      if (data.lesson && !data.turns) leftAt(data.lesson, data.values);
    });
  });
}

export function editor(component) {
  const { parentElement, data } = component;
  const mounted = (parentElement.editor ??= new Editor(parentElement, data));
  return connect(mounted, component, () => (mounted.run ? mounted.channel.receive(data) : mounted.show()));
}

// A line of JSON on which sweep this is, and then its bytes.
export function courier({ data }) {
  const end = data.indexOf(10);
  current?.link?.addSweep(JSON.parse(new TextDecoder().decode(data.subarray(0, end))), data.subarray(end + 1));
}

export function cover({ parentElement, data }) {
  coverOf((parentElement.card ??= parentElement.appendChild(h(".bv-cover"))), data);
}

const leftAt = (lesson, values) =>
  myPlaces.write([...myPlaces.read().filter(([other]) => other !== lesson), [lesson, values]]);

// After a reload or a restart, the server does not know where the visitor has been. `data` lists what it knows.
export function recall({ data, setTriggerValue }) {
  if (myPlaces.read().some(([lesson]) => !data.includes(lesson))) setTriggerValue("places", myPlaces.read());
}
