import js from "@eslint/js";

const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML", "srcdoc"];

export default [
    js.configs.recommended,
    {
        rules: {
            "no-undef": "off", // tsc knows the browser's names, and checks this.
            "eqeqeq": "error",
            "no-eval": "error",
            "no-var": "error",
            "prefer-const": "error",
            "max-len": ["error", { code: 120 }],
            "no-restricted-properties": [
                "error",
                ...markupSinks.map((property) => ({ property, message: "Users' text must stay text." })),
            ],
        },
    },
];
