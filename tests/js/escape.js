// Plain texts on standard input, as the notes that a browser makes of them.
import { readFileSync } from "node:fs";
import { escaped } from "../../bayesviz/frontend/web/link/plain.js";

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(escaped)));
