// Bundles the client into the package: hashed files to serve, an index of them, and the manual's pages.
// An argument names another folder to build into.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, extname } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { build } from "esbuild";

const out = process.argv[2] ?? "src/revels/web/static";
const oldest = JSON.parse(readFileSync("client/browsers.json", "utf8"));
const filesIn = (folder) => readdirSync(folder).map((name) => `${folder}/${name}`);
const common = {
  outdir: `${out}/assets`,
  entryNames: "[name]-[hash]",
  bundle: true,
  minify: true,
  metafile: true,
  target: [
    `ios${oldest.safari_ios}`,
    ...["safari", "chrome", "edge", "firefox"].map((name) => name + oldest[name]),
  ],
  loader: { ".woff2": "file", ".svg": "file", ".png": "file" },
  logLevel: "warning",
};

rmSync(out, { recursive: true, force: true });
const [client, kit, check] = await Promise.all([
  build({
    ...common,
    entryPoints: filesIn("client/pages").filter((path) => path.endsWith(".tsx")),
    splitting: true,
    format: "esm",
  }),
  build({
    ...common,
    entryPoints: [
      "client/kit/theme.ts",
      "client/kit/notifier.js",
      "client/kit/styles/kit.css",
      ...filesIn("client/kit/icons"),
    ],
    loader: { ".woff2": "file", ".svg": "copy", ".png": "copy" },
  }),
  build({ ...common, entryPoints: ["client/kit/old-browser.js"], target: "es5" }),
]);

/** Everything that a script needs before it can run, so that a page can ask for it all at once. */
function importsOf(file, found = new Set()) {
  for (const { path, kind } of client.metafile.outputs[file].imports) {
    if (kind === "import-statement" && !found.has(path)) importsOf(path, found.add(path));
  }
  return found;
}

const pages = {};
for (const [file, { entryPoint, cssBundle }] of Object.entries(client.metafile.outputs)) {
  if (/^client\/pages\/[^/]+$/.test(entryPoint)) {
    pages[basename(entryPoint, ".tsx")] = {
      script: basename(file),
      imports: [...importsOf(file)].map((path) => basename(path)),
      style: cssBundle ? basename(cssBundle) : null,
    };
  }
}
const unhashed = (name) => name.replace(/-[A-Z0-9]{8}(\.\w+)$/, "$1");
const names = Object.keys({ ...kit.metafile.outputs, ...check.metafile.outputs }).map((file) =>
  basename(file),
);
const files = Object.fromEntries(names.map((name) => [unhashed(name), name]));
writeFileSync(`${out}/index.json`, JSON.stringify({ pages, files }));

for (const file of filesIn(common.outdir)) {
  if (![".js", ".css", ".svg"].includes(extname(file))) continue;
  const plain = readFileSync(file);
  writeFileSync(`${file}.gz`, gzipSync(plain, { level: 9 }));
  writeFileSync(`${file}.br`, brotliCompressSync(plain, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }));
}

// The Open Font Licence must travel with the fonts.
const licences = filesIn("node_modules/@fontsource").map((font) => readFileSync(`${font}/LICENSE`, "utf8"));
writeFileSync(`${out}/font-licences.txt`, licences.join("\n\n"));

if (existsSync("docs")) {
  const filter = (path) => path.endsWith(".md") || statSync(path).isDirectory();
  cpSync("docs", `${out}/manual`, { recursive: true, filter });
}
