import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  // A page opened from disk can load no modules, so the gallery's scripts share one scope.
  { files: ["reports/templates/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  // Parts of a test run in the page.
  { files: ["tests/browser/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
