// Reads a JSON list of plain texts on standard input, and prints them escaped as Markdown, for Python to check.
import { readFileSync } from "node:fs";
import { escapeMarkdown } from "../../bayesviz/frontend/web/teaching/markdown.js";

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(escapeMarkdown)));
