// Reads a JSON list of texts on standard input, and prints what the browser makes of each: "arithmetic", its value as
// a numerator and a denominator, or null if it does not have exactly one value.
import { json } from "node:stream/consumers";
import { hasArithmetic, readNumber } from "../../bayesviz/frontend/web/read-number.js";
import "./number-grammar.js";

function read(text) {
  if (hasArithmetic(text)) return "arithmetic";
  const values = readNumber(text);
  return values?.length === 1 ? [String(values[0].numerator), String(values[0].denominator)] : null;
}

console.log(JSON.stringify((await json(process.stdin)).map(read)));
