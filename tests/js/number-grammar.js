// Importing this gives the browser code Python's grammar of numbers, as a host does in the app.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { useNumberGrammar } from "../../bayesviz/frontend/web/read-number.js";

const path = fileURLToPath(new URL("../../bayesviz/language/number_grammar.py", import.meta.url));
const script = "import json, runpy, sys; print(json.dumps(runpy.run_path(sys.argv[1])['NUMBER_GRAMMAR']))";
useNumberGrammar(JSON.parse(execFileSync("python3", ["-c", script, path])));
