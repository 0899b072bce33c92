import js from "@eslint/js";
import globals from "globals";

// A site's text must never be parsed as markup.
const markupProperties = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: {
      eqeqeq: "error",
      // Prettier wraps code. This finds the strings and comments that it cannot wrap.
      "max-len": ["error", { code: 120, tabWidth: 4 }],
      "no-cond-assign": ["error", "always"],
      "no-multi-assign": "error",
      "no-nested-ternary": "error",
      "no-restricted-properties": ["error", ...markupProperties.map((property) => ({ property }))],
      "no-return-assign": ["error", "always"],
      // The files share one global scope. ESLint reads one file at a time, so tsc finds undefined names instead.
      "no-undef": "off",
      "prefer-const": "error",
      // Whichever file comes first must make the joined script strict.
      strict: ["error", "global"],
    },
  },
];
