// sweep.html: the ranking, a map of the scores, and the chosen pose over the reference.

import { addressOf, banner, card, clamp, copyable, figure, groupBy, html, markCurrent, pageData, pressCopy, stat,
         svg, useShortcuts } from "skyproof/dom.js";
import { Viewer } from "skyproof/viewer.js";

/**
 * @typedef {object} Entry What harness/sweep/result.cpp writes of a pose.
 * @property {number} yaw
 * @property {number} pitch
 * @property {number} fov
 * @property {number} gameTime
 * @property {string} image
 * @property {number} [score]
 * @property {string} fields The pose as checkpoint fields, to paste into a manifest.
 * @property {number[]} [position] The eye, if it was searched for.
 * @property {string} move A sentence on where that eye is from the one given, or nothing.
 * @property {boolean} refined
 */
/** @typedef {{name: string, ranked: Entry[], doubt: string, reference: string, sheet: string}} Sweep */
/** @typedef {"yaw" | "pitch" | "fov" | "gameTime"} Axis */

/** @type {Axis[]} */
const AXES = ["yaw", "pitch", "fov", "gameTime"];
const MAP = { width: 620, height: 240, largestCell: 48, left: 56, labelWidth: 44, labelHeight: 16 };

const sweep = /** @type {Sweep} */ (pageData());
const { ranked } = sweep;
const grid = ranked.filter(({ refined }) => !refined);
const sweptAxes = AXES.filter((axis) => valuesOn(axis).length > 1);
const viewer = new Viewer("Overlay");
const rows = ranked.map(rowOf);
const list = html("nav", { class: "list", "aria-label": "Poses" });
const detail = html("main");
/** @type {Map<Entry, SVGElement>} */
const cells = new Map();
const scoreMap = grid[0].score !== undefined && sweptAxes.length > 0 && drawScoreMap();
let chosen = 0;

/**
 * @param {Axis} axis
 * @returns {number[]} The axis's values in screen order: yaw grows leftwards and pitch upwards.
 */
function valuesOn(axis) {
    const sign = axis === "yaw" || axis === "pitch" ? -1 : 1;
    return [...new Set(grid.map((entry) => entry[axis]))].sort((a, b) => sign * (a - b));
}

/**
 * @param {Entry} entry
 * @returns {string}
 */
function anglesOf({ yaw, pitch, fov }) {
    return `yaw ${figure(yaw, 2)} · pitch ${figure(pitch, 2)} · fov ${figure(fov, 2)}`;
}

/**
 * @param {Entry} entry
 * @param {number} index
 * @returns {HTMLElement}
 */
function rowOf(entry, index) {
    const rank = entry.refined ? "refined" : `#${index + 1 - (ranked.length - grid.length)}`;
    const facts = [entry.score === undefined ? entry.image : `${rank} · score ${entry.score.toFixed(4)}`];
    if (sweptAxes.includes("gameTime")) facts.push(`game time ${figure(entry.gameTime, 2)}`);
    return html("button", { class: "row", tabindex: -1, click: () => choose(index) },
        html("img", { loading: "lazy", decoding: "async", alt: "", src: addressOf(entry.image) }),
        html("span", {}, html("b", {}, anglesOf(entry)), html("small", {}, facts.join(" · "))));
}

/** @returns {HTMLElement} A score map over the first two swept axes. Each cell is the best pose along the others. */
function drawScoreMap() {
    const [across, down = across === "pitch" ? "yaw" : "pitch"] = sweptAxes;
    const columns = valuesOn(across), lines = valuesOn(down);
    const width = Math.min(MAP.width / columns.length, MAP.largestCell);
    const height = Math.min(MAP.height / lines.length, MAP.largestCell * 0.6);
    const best = grid[0].score ?? 0, worst = grid[grid.length - 1].score ?? 0;
    const squares = [...groupBy(grid, (entry) => `${entry[across]},${entry[down]}`).values()].map((group) => {
        const [entry] = group, score = entry.score ?? 0, merit = worst > best ? (worst - score) / (worst - best) : 0;
        const square = svg("rect", {
            x: MAP.left + columns.indexOf(entry[across]) * width, y: 2 + lines.indexOf(entry[down]) * height,
            width: width * 0.96, height: height * 0.94, click: () => choose(ranked.indexOf(entry)),
            fill: `oklch(${0.25 + 0.7 * merit} 0.14 ${280 + 180 * merit})`,
        }, svg("title", {}, `${anglesOf(entry)}: ${score.toFixed(4)}`));
        for (const member of group) cells.set(member, square);
        return square;
    });
    const right = MAP.left + columns.length * width, bottom = 2 + lines.length * height;
    const labels = [
        ...columns.map((value, i) => i % Math.ceil(MAP.labelWidth / width) === 0 &&
            svg("text", { x: MAP.left + (i + 0.5) * width, y: bottom + 14, "text-anchor": "middle" },
                figure(value, 2))),
        ...lines.map((value, i) => i % Math.ceil(MAP.labelHeight / height) === 0 &&
            svg("text", { x: MAP.left - 6, y: (i + 0.5) * height + 6, "text-anchor": "end" }, figure(value, 2))),
    ];
    return card(`Scores by ${across} (across) and ${down} (down); brighter is better`,
        svg("svg", { class: "score-map", width: right + MAP.labelWidth, height: bottom + MAP.labelHeight + 2 },
            ...squares, ...labels));
}

/** @param {number} index */
function choose(index) {
    chosen = clamp(index, 0, ranked.length - 1);
    const entry = ranked[chosen];
    viewer.show({ before: sweep.reference ? { label: "Reference", path: sweep.reference } : null,
                  after: { label: "Pose", path: entry.image }, others: [], shapes: [] });
    detail.replaceChildren(html("article", {},
        html("div", { class: "heading" }, html("h2", {}, anglesOf(entry)),
            entry.score !== undefined && stat("Score; lower is better", entry.score.toFixed(4))),
        entry.position && html("p", { class: "eye" }, `Position ${entry.position.join(", ")}. ${entry.move}`),
        sweep.doubt && html("p", { class: "notice inconclusive" }, sweep.doubt),
        viewer.element, card("For the manifest", copyable(entry.fields)), scoreMap));
    markCurrent(list, rows[chosen]);
    detail.querySelector("rect[aria-current]")?.removeAttribute("aria-current");
    cells.get(entry)?.setAttribute("aria-current", "true");
}

const helpButton = useShortcuts([
    { keys: ["j", "ArrowDown"], label: "j ↓", does: "Next pose", action: () => choose(chosen + 1) },
    { keys: ["k", "ArrowUp"], label: "k ↑", does: "Previous pose", action: () => choose(chosen - 1) },
    { keys: ["c"], does: "Copy this pose", action: () => pressCopy(detail) },
    ...viewer.shortcuts(),
]);

list.append(...rows);
document.body.append(
    banner(`Sweep of ${sweep.name}`, html("small", {}, `poses: ${grid.length}`),
        html("a", { href: addressOf(sweep.sheet) }, "Contact sheet"), helpButton),
    html("aside", {}, list), detail);
choose(0);
