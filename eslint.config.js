import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist/", "tour/", ".venv/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      // Players' names must stay text.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
        ...["toSorted", "toReversed", "toSpliced"].map((property) => ({
          property,
          message: "The oldest browsers that the site supports do not have it.",
        })),
      ],
    },
  },
];
