import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // Users' text must stay text.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
  {
    files: ["src/**", "playground/browser/**", "javascript/src/**", "wasm/**"],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ["**/*.cjs", "{javascript,playground}/*.js", "bench/**"],
    languageOptions: { globals: globals.node },
  },
  // A test also holds the functions that it runs in the page.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
