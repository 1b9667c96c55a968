// The controls that narrow the list of checkpoints. They hold no state of their own: `show` sets them all.

import { groupBy, html } from "skyproof/dom.js";

/** @import { Checkpoint } from "skyproof/report_data.js" */

/** @type {Record<string, (checkpoint: Checkpoint) => string[]>} The values that each filter can choose from. */
const VALUES = {
    status: ({ status }) => [status],
    cause: ({ causes }) => causes.map(({ layer }) => layer),
    tag: ({ tags }) => tags,
    map: ({ view }) => (view ? [view.map] : []),
    tile: ({ view, tiles }) => tiles.map(([x, y]) => `${view?.map} ${x},${y}`),
};

/**
 * @param {string} text
 * @returns {string} The text in lower case with forward slashes, since the game's names ignore both.
 */
function plain(text) {
    return text.toLowerCase().replaceAll("\\", "/");
}

/**
 * @param {Checkpoint} checkpoint
 * @returns {string}
 */
function textOf({ name, description, tags, messages, warnings, notices, causes, missingAssets, flaws }) {
    const ofCauses = causes.flatMap(({ sentence, layer, asset }) => [sentence, layer, asset]);
    const texts = [name, description, tags, messages, warnings, notices, ofCauses, missingAssets, flaws];
  return plain(texts.flat().join("\n"));
}

/**
 * @param {URLSearchParams} choices
 * @returns {((checkpoint: Checkpoint) => boolean)[]} A checkpoint is listed if it meets them all.
 */
export function testsOf(choices) {
    const words = plain(choices.get("search") ?? "").split(/\s+/).filter(Boolean);
    const tests = Object.entries(VALUES).filter(([key]) => choices.has(key)).map(([key, valuesOf]) =>
        (/** @type {Checkpoint} */ checkpoint) => valuesOf(checkpoint).includes(choices.get(key) ?? ""));
    if (words.length > 0) tests.push((checkpoint) => words.every((word) => textOf(checkpoint).includes(word)));
    return tests;
}

export class Filters {
    #onChange;
    #chips;
    #menus;
    #tileChip = html("button", { "aria-pressed": "true", click: () => this.#onChange("tile", "") });
    search = html("input", {
        type: "search", autocomplete: "off", placeholder: "Search names, causes and files",
        input: () => this.#onChange("search", this.search.value),
        keydown: (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && this.#onChange("search", ""),
    });
    element;

    /**
     * @param {Checkpoint[]} checkpoints
     * @param {(key: string, value: string) => void} onChange An empty value takes the filter off.
     */
    constructor(checkpoints, onChange) {
        this.#onChange = onChange;
        this.#chips = [...groupBy(checkpoints, ({ status }) => status)].map(([status, { length }]) => {
            const click = () => onChange("status", chip.ariaPressed === "true" ? "" : status);
            const chip = html("button", { class: `key ${status}`, value: status, click }, `${length} ${status}`);
            return chip;
        });
        this.#menus = ["cause", "tag", "map"].map((key) => {
            const values = [...new Set(checkpoints.flatMap(VALUES[key]))].sort();
            const change = () => onChange(key, menu.value);
            const menu = html("select",
                { name: key, "aria-label": key, autocomplete: "off", hidden: values.length === 0, change },
                html("option", { value: "" }, `Any ${key}`),
                ...values.map((value) => html("option", { value }, value)));
            return menu;
        });
        this.element = html("div", { class: "filters" },
            this.search, ...this.#chips, this.#tileChip, html("div", { class: "menus" }, ...this.#menus));
    }

    /** @param {URLSearchParams} choices */
    show(choices) {
        this.search.value = choices.get("search") ?? "";
        for (const chip of this.#chips) chip.ariaPressed = String(chip.value === choices.get("status"));
        for (const menu of this.#menus) menu.value = choices.get(menu.name) ?? "";
        this.#tileChip.hidden = !choices.has("tile");
        this.#tileChip.textContent = `${choices.get("tile")} ✕`;
    }
}
