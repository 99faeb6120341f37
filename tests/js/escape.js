// Plain texts on standard input, as the notes that a browser makes of them.
import { readFileSync } from "node:fs";
import { escapeMarkdown } from "../../bayesviz/frontend/web/link/markdown.js";

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(escapeMarkdown)));
