import { pathToFileURL } from "node:url";
import js from "@eslint/js";
import globals from "globals";

// Lowest first. A feature imports only those before it, as in the Python code.
const FEATURES = ["shared", "ledger", "accounts", "play", "live", "home_games", "tournaments", "claims", "reference", "histories", "clubs", "study", "console"];
// The shuffle checker lies under the rest of `play`, so that nothing it relies on comes from the page that it checks.
const LAYERS = ["vendor", ...FEATURES.flatMap((feature) => (feature === "play" ? ["play/checker", feature] : feature))];

const ROOT = new URL("static/js/", import.meta.url);
const layerOf = (url) => LAYERS.findIndex((layer) => url.href.startsWith(`${ROOT}${layer}/`));

/** It reads the text, since ESLint's own `no-restricted-imports` sees neither `import()` nor the imports in JSDoc. */
const order = {
  create: (context) => ({
    Program() {
      const { sourceCode } = context;
      const file = pathToFileURL(context.filename);
      const report = (index, message) => context.report({ loc: sourceCode.getLocFromIndex(index), message });
      if (layerOf(file) < 0) return report(0, "This file is in no feature's folder.");
      for (const { 1: path, index } of sourceCode.text.matchAll(/\b(?:from|import)[ (]*["'`](\.[^"'`]+)/g)) {
        const layer = layerOf(new URL(path, file));
        if (layer > layerOf(file)) report(index, `${LAYERS[layerOf(file)]} may not import ${LAYERS[layer]}.`);
      }
    },
  }),
};

export default [
  { ignores: [".venv/", "build/", "dist/", "static/js/vendor/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "max-lines": ["error", 400],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      "no-var": "error",
      "one-var": ["error", { const: "never" }], // pokersite/modules.py finds one name in each exported declaration.
      "prefer-const": "error",
    },
  },
  { files: ["static/js/**"], plugins: { features: { rules: { order } } }, rules: { "features/order": "error" } },
  { files: ["tests/**", "examples/browser/node.js"], languageOptions: { globals: globals.node } },
];
