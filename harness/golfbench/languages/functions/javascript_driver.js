// The driver for JavaScript functions. Its job and its reports, one on each line, are JSON: see running/inside/messages.py.
"use strict";
const fs = require("fs");
const vm = require("vm");

// Golfed code is sloppy with globals, so take what is needed before it runs.
const { Array, Map, Number, Object, String, Symbol, console } = globalThis;
const { parse, stringify } = JSON;
const hrtime = process.hrtime.bigint;
const exit = process.exit.bind(process);

const REPORTS = 3;
const job = parse(fs.readFileSync(`${__dirname}/job`, "utf8"));
const clock = () => Number(hrtime()) / 1e9;

function json(value) {
  if (value instanceof Number || value instanceof String) return json(value.valueOf());
  if (typeof value === "bigint" || typeof value === "number") return String(value);
  if (typeof value === "function" || typeof value === "symbol") return stringify(String(value));
  if (value === null || typeof value !== "object") return stringify(value ?? null);
  if (value[Symbol.iterator] && !(value instanceof Map)) return `[${Array.from(value, json).join()}]`;
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return `{${entries.map(([key, item]) => `${stringify(String(key))}:${json(item)}`).join()}}`;
}

function load() {
  const source = fs.readFileSync(job.path, "utf8");
  const run = (code) => vm.runInThisContext(code, { filename: job.path });
  const named = (name) => {
    try {
      return run(name);
    } catch {
      return undefined;
    }
  };
  globalThis.require = require;
  process.argv[1] = job.path;
  const builtIn = new Set(Object.getOwnPropertyNames(globalThis));
  const value = run(/^\s*function\s*\*?\s*\(/.test(source) ? `(${source}\n)` : source);
  const defined = [...source.matchAll(/function\s*\*?\s+([\w$]+)|([A-Za-z_$][\w$]*)\s*=(?![=>])/g)]
    .map((match) => match[1] ?? match[2])
    .filter((name) => !builtIn.has(name))
    .map(named);
  const bare = defined.includes(value) ? undefined : value;
  const found = [bare, named(job.entry), ...defined.reverse()].find((item) => typeof item === "function");
  if (!found) throw new ReferenceError(`the file defines no function ${job.entry}`);
  return found;
}

function call(solution, args) {
  if (!job.curried) return solution(...args);
  let value = solution;
  while (args.length) value = value(...args.splice(0, value.length || 1));
  return value;
}

let solution;
let written = 0;
const began = clock();
for (const [index, args] of job.inputs.entries()) {
  const before = clock();
  let ending = "returned";
  let result = "null";
  try {
    solution ??= load();
    const value = call(solution, args);
    if (typeof value === "function") ending = "curried";
    else result = json(job.as_truth && value !== undefined ? !!value : value);
  } catch (error) {
    if (job.explain) console.error(String(error?.stack ?? error).split(/\n\s+at (?!.*solution\.)/)[0]);
    [ending, result] = ["crashed", stringify(String(error).slice(0, 300))];
  }
  if (result.length > job.output_limit) [ending, result] = ["output", "null"];
  const [after, printed] = [clock(), fs.fstatSync(1).size];
  written += fs.writeSync(REPORTS, `["${ending}",${result},${after - before},${printed}]\n`);
  if (ending !== "returned" || written > job.output_limit || printed > job.output_limit) break;
  if (after - began > job.batch_seconds && index > 0) break;
}
exit(0);
