import { defineConfig } from "vitest/config";

export default defineConfig({
  // Node.js 20 has JSON.rawJSON only behind this flag.
  test: { execArgv: "rawJSON" in JSON ? [] : ["--harmony-json-parse-with-source"] },
});
