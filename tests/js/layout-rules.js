// Runs the named layout rule on each list of arguments on standard input, for Python to compare with its own results.
import { json } from "node:stream/consumers";
import { fitCells, flowWords, placeCounts } from "../../bayesviz/frontend/web/figure/text-layout.js";
import { fillFigure } from "../../bayesviz/frontend/web/figure/visible-parts.js";

const RULES = { fillFigure, fitCells, flowWords, placeCounts };
const measure = (text, size) => (size * text.length) / 2;
const cases = await json(process.stdin);
console.log(JSON.stringify(cases.map((args) => RULES[process.argv[2]](...args, measure))));
