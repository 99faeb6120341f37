// The stage in an exported file. Python's part is played from the frames stored in the page.
import { loadPlotly } from "./plotly.js";
import { Stage } from "./stage.js";
import { fromBase64, unpack, unpackOne } from "./unpack.js";

const stored = JSON.parse(document.getElementById("scenes").textContent);
const exported = new Stage(document.getElementById("stage"), loadPlotly(stored.plotly));

async function opened(scene) {
  const at = scene.sweep && (await unpack(fromBase64(scene.sweep)));
  const controls = scene.view.controls.map((lead) => ({
    ...lead,
    fixed: true,
    stops: lead.stops.filter(([stop]) => at(stop)),
  }));
  const [frame, ghost, sketch] = await Promise.all(
    [scene.view.frame, scene.view.ghost, scene.hidden?.frame].map(unpackOne),
  );
  return { at, view: { ...scene.view, controls, frame, ghost }, hidden: { ...scene.hidden, frame: sketch } };
}

async function answer({ id, values, base }) {
  const number = Number(values.slide ?? 1);
  const scene = stored.scenes[number - 1];
  if (!base) values = scene.view.values;
  const { at, view, hidden } = await (scene.opened ??= opened(scene));
  if (id && id !== exported.link.waiting?.id) return;
  const [lead] = view.controls;
  const stop = lead && (values[lead.name] ?? lead.default ?? lead.value);
  const asking = scene.hidden && (values.predict || values.practice) && !values.guess && !values.answered;
  const open = {
    ...view,
    frame: lead ? at(stop) : view.frame,
    verdict: `You said ${values.guess}. The answer is ${scene.answer}.`,
  };
  exported.link.receive({ ...(asking ? hidden : open), values, answers: id });
  document.querySelectorAll("article").forEach((article, i) => {
    article.hidden = asking || i + 1 !== number;
    article.classList.toggle("outdated", Boolean(lead) && stop !== lead.value);
  });
  if (stored.scenes.length > 1 && location.hash !== `#${number}`) location.replace(`#${number}`);
}

exported.link.send = answer;
exported.restyle();
matchMedia("(prefers-color-scheme: dark)").onchange = () => exported.restyle();
answer({ values: (stored.scenes[location.hash.slice(1) - 1] ?? stored.scenes[0]).view.values });
