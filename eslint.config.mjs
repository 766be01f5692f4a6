import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["tests/stored", ".venv", "build"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { "no-unused-vars": ["error", { argsIgnorePattern: "^_", varsIgnorePattern: "^_" }] },
  },
  { files: ["kotx/web/static/*.js"], languageOptions: { globals: globals.browser } },
];
