// Bundles every entry point in client/pages into the package, with a manifest for the server.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, relative } from "node:path";
import { build } from "esbuild";

const out = "src/revels/web/static";
rmSync(out, { recursive: true, force: true });
mkdirSync(out, { recursive: true });

const { metafile } = await build({
  entryPoints: readdirSync("client/pages")
    .filter((name) => name.endsWith(".tsx"))
    .map((name) => `client/pages/${name}`),
  outdir: out,
  entryNames: "[name]-[hash]",
  bundle: true,
  splitting: true,
  minify: true,
  metafile: true,
  format: "esm",
  target: ["es2022", "safari16"],
  loader: { ".woff2": "file", ".svg": "file", ".png": "file" },
  logLevel: "warning",
});

const pages = {};
for (const [file, { entryPoint, cssBundle }] of Object.entries(metafile.outputs)) {
  if (entryPoint?.startsWith("client/pages/")) {
    pages[basename(entryPoint, ".tsx")] = {
      script: relative(out, file),
      style: cssBundle ? relative(out, cssBundle) : null,
    };
  }
}
writeFileSync(`${out}/pages.json`, JSON.stringify(pages));
