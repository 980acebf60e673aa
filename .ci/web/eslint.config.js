import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["**/*.cjs"], languageOptions: { globals: globals.commonjs } },
  {
    files: ["**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      // The page shows what programs print, so nothing in it may parse a string as markup.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
];
