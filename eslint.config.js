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

// A capitalised word, or two words with a space between them. CSS classes and selectors are told by where they stand.
const PROSE = /(?:^|\s)[A-Z][a-z]+(?![\w-])|[a-z]{2},? [a-z]{2}|\0 [a-z]{2}|[a-z]{2} \0/;
const SELECTOR = /\[[\w-]+[=\]]|[,>] \.[a-z]/;
const KEY_NAME = /^(?:Enter|Escape|Tab|Home|End|Backspace|Shift|Control|Alt|Meta)$/;
const NOT_FOR_PEOPLE = /(?:^|\.)(?:[np]?gettext|querySelector(?:All)?|closest|matches|matchMedia|setProperty|startsWith|Error)$/;

/** Finds text for people that bypasses gettext. */
const translated = {
  create(context) {
    const isExempt = (node) =>
      context.sourceCode.getAncestors(node).some((above) => {
        if (above.callee) return NOT_FOR_PEOPLE.test(context.sourceCode.getText(above.callee));
        return /^class(?:Name)?$|^(?:transform|translate|rel)$/.test(above.key?.name ?? above.left?.property?.name);
      });
    const check = (node, text) => {
      if (SELECTOR.test(text) || node.parent.operator === "in") return;
      if (PROSE.test(text) && !KEY_NAME.test(text) && !isExempt(node)) context.report({ node, message: "Text for people goes through gettext." });
    };
    return {
      Literal: (node) => typeof node.value === "string" && check(node, node.value),
      TemplateLiteral: (node) => check(node, node.quasis.map((part) => part.value.cooked).join("\0")),
    };
  },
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
  {
    files: ["static/js/**"],
    plugins: { site: { rules: { order, translated } } },
    rules: { "site/order": "error", "site/translated": "error" },
  },
  { files: ["tests/**", "examples/browser/node.js"], languageOptions: { globals: globals.node } },
];
