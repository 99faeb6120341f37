// Reads a JSON list of texts on standard input, and prints each as a ratio in lowest terms, or null unless it has one meaning.
import { json } from "node:stream/consumers";
import { readNumber } from "../../bayesviz/frontend/web/teaching/grading.js";

const gcd = (a, b) => (b ? gcd(b, a % b) : a);

function terms(text) {
  const meanings = readNumber(text);
  if (meanings.length !== 1) return null;
  const [{ top, bottom }] = meanings;
  const divisor = gcd(top < 0n ? -top : top, bottom);
  return [String(top / divisor), String(bottom / divisor)];
}

console.log(JSON.stringify((await json(process.stdin)).map(terms)));
