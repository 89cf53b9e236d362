import { defineConfig } from "vitest/config";

export default defineConfig({
  base: "./",
  build: { target: "esnext", chunkSizeWarningLimit: 1000, license: { fileName: "licenses.txt" } },
  // Node.js 20 has JSON.rawJSON only behind this flag.
  test: { execArgv: "rawJSON" in JSON ? [] : ["--harmony-json-parse-with-source"] },
});
