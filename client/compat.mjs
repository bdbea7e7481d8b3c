// Checks built scripts and styles against MDN's compatibility data, for the browsers in browsers.json.
// It checks the files given, or else a fresh build. esbuild lowers syntax, but cannot supply a missing feature.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";

const require = createRequire(import.meta.url);
const { api, css, javascript } = require("@mdn/browser-compat-data");
const oldest = require("./browsers.json");

/** Features that an older browser may lack, each with the reason why that does no harm. */
const HARMLESS = {
  "text-wrap": "Lines break less evenly.",
  "overscroll-behavior": "The page behind a sheet may scroll.",
  "scrollbar-gutter": "It mends a fault that only Firefox has.",
  "scrollbar-gutter: stable": "It mends a fault that only Firefox has.",
  "overflow-anchor": "It turns off something that such browsers do not do.",
  "text-size-adjust": "Only phones enlarge text, and they have it.",
  "-webkit-tap-highlight-color": "It turns off something that such browsers do not do.",
  "-webkit-touch-callout": "It turns off something that such browsers do not do.",
  cursor: "Phones have none.",
  "user-select: all": "The text is selected in the ordinary way.",
  resize: "Phones cannot resize a field.",
  "::selection": "Selected text has the system's colour.",
  "::-webkit-progress-bar": "Each engine has its own rule.",
  "::-webkit-progress-value": "Each engine has its own rule.",
  "::-moz-progress-bar": "Each engine has its own rule.",
  "font-family": "The next font in the list is used.",
  "initial-letter": "A chapter's first letter is of the ordinary size.",
  "forced-color-adjust": "Such browsers have no forced colours.",
  ...Object.fromEntries(
    ["@page", "size", "break-before", "break-after", "orphans", "widows", "print-color-adjust"].map(
      (name) => [name, "It only improves a printed page."],
    ),
  ),
  moveBefore: "Preact tests for it.",
  share: "The invitation tests for it.",
  "Notification.permission": "canNotify() tests for it.",
  "Notification.requestPermission": "canNotify() tests for it.",
};

/** The browsers that lack a feature. One that needs a prefix counts, since esbuild adds those. */
function lacking(feature) {
  const support = feature?.__compat?.support;
  if (!support) return [];
  const has = (browser) =>
    [support[browser] ?? []].flat().some(({ version_added: added, version_removed: removed, flags }) => {
      const since = Number.parseFloat(String(added).replace("≤", ""));
      return since <= Number(oldest[browser]) && !(Number(removed) <= Number(oldest[browser])) && !flags;
    });
  return Object.keys(oldest).filter((browser) => !has(browser));
}

// A built script has no types, so a method is reported only if nothing of that name is supported.
const globals = { ...api, ...javascript.builtins };
const methods = new Map();
for (const owner of Object.values(globals)) {
  for (const [name, member] of Object.entries(owner))
    methods.set(name, [...(methods.get(name) ?? []), member]);
}
const everyday = [
  "Element",
  "HTMLElement",
  "HTMLInputElement",
  "HTMLFormElement",
  "Document",
  "Navigator",
  "Blob",
  "Response",
];
const likely = [...Object.values(javascript.builtins), ...everyday.map((name) => api[name])];

function* scriptFeatures(text) {
  for (const [, name] of text.matchAll(/\.(\w+)\(/g)) {
    const owner = likely.find((each) => Object.hasOwn(each, name));
    if (owner && methods.get(name).every((member) => lacking(member).length)) yield [name, owner[name]];
  }
  for (const [, owner, name] of text.matchAll(/(?<![\w.$])([A-Z]\w{2,})\.(\w+)/g)) {
    yield [`${owner}.${name}`, api[owner]?.[`${name}_static`] ?? javascript.builtins[owner]?.[name]];
  }
  for (const [, name] of text.matchAll(/\bnew ([A-Z]\w{2,})/g)) yield [name, globals[name]];
  for (const [, name] of text.matchAll(/(?<![\w.$])([a-z]+[A-Z]\w+)\(/g))
    yield [name, api[name] ?? api.Window[name]];
  if (/\(\?<[=!]/.test(text)) yield ["lookbehind", javascript.regular_expressions.lookbehind_assertion];
}

function* declarationFeatures(property, value) {
  const known = css.properties[property];
  yield [property, known];
  for (const [word] of value.matchAll(/(?<![\w-])[a-z][\w-]*(?![\w(-])/g))
    yield [`${property}: ${word}`, known?.[word]];
  for (const [, name] of value.matchAll(/([a-z][\w-]*)\(/g))
    yield [`${name}()`, css.types[name] ?? css.types.color[name]];
  for (const [, unit] of value.matchAll(/\d([a-z]+)\b/g)) {
    yield [unit, css.types.length[unit.startsWith("cq") ? "container_query_length_units" : unit]];
  }
  if (property === "content" && value.includes("/")) yield ["content: … / …", known.alt_text];
}

function* styleFeatures(sheet) {
  const text = sheet
    .replace(/"(?:\\.|[^"\\])*"|url\([^)]*\)/g, '""')
    .replace(/@supports[^{]*\{(?:[^{}]*\{[^{}]*\})*\s*\}/g, "");
  for (const [, name] of text.matchAll(/@([\w-]+)/g)) yield [`@${name}`, css["at-rules"][name]];
  for (const [, selector, block] of text.matchAll(/([^{}]*)\{([^{}]*)\}/g)) {
    for (const [pseudo, name] of selector.matchAll(/::?([\w-]+)/g)) yield [pseudo, css.selectors[name]];
    const declared = new Set();
    for (const [, property, value] of block.matchAll(/([\w-]+):([^;]+)/g)) {
      // An earlier declaration is a fallback, unless var() keeps the browser from dropping this one.
      const fallback = declared.has(property) && !value.includes("var(");
      if (!fallback && !Object.hasOwn(HARMLESS, property)) yield* declarationFeatures(property, value);
      declared.add(property);
    }
  }
}

function faultsIn(file) {
  const features = (file.endsWith(".css") ? styleFeatures : scriptFeatures)(readFileSync(file, "utf8"));
  return [...new Map(features)]
    .filter(([name, feature]) => !Object.hasOwn(HARMLESS, name) && lacking(feature).length)
    .map(([name, feature]) => {
      const browsers = lacking(feature).map((browser) => `${browser} ${oldest[browser]}`);
      return `${basename(file)}: ${name} is missing from ${browsers.join(", ")}`;
    });
}

function faultsInBuild() {
  const out = mkdtempSync(join(tmpdir(), "revels-"));
  try {
    execFileSync(process.execPath, ["client/build.mjs", out], { stdio: "inherit" });
    const names = readdirSync(join(out, "assets")).filter((name) => /\.(js|css)$/.test(name));
    return names.flatMap((name) => faultsIn(join(out, "assets", name)));
  } finally {
    rmSync(out, { recursive: true, force: true });
  }
}

const given = process.argv.slice(2);
const faults = given.length ? given.flatMap(faultsIn) : faultsInBuild();
for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;
