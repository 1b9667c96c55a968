// One figure over the runs: its values, the level that was fitted to them, and where it and the picture changed.

import { clamp, html, svg } from "skyproof/dom.js";
import { amount, changeBadge, factsOfRun, nameOfRun } from "skyproof/history_findings.js";

/** @import { Drift, PictureChange, Series, Step } from "skyproof/history_data.js" */

const PLOT = { left: 46, top: 8, width: 366, height: 116, below: 24 };
const MOST_BADGES = 3;

/**
 * @param {number[]} values
 * @param {number[]} levels
 * @returns {[number, number]} The range to plot. It leaves out a far outlier, which would flatten all the rest.
 */
function rangeOf(values, levels) {
    const least = Math.min(...values, ...levels);
    const most = Math.min(Math.max(...values, ...levels), 2 * Math.max(...levels));
    const margin = Math.max(0.05 * (most - least), 0.05 * least, 0.001);
    return [Math.max(0, least - margin), most + margin];
}

/**
 * @param {Series} series
 * @param {{steps: Step[], drifts: Drift[], pictures: PictureChange[]}} findings Those that belong on this chart.
 * @returns {HTMLElement}
 */
export function trendChart({ figure, cache, runs, values, levels = values }, { steps, drifts, pictures }) {
    const first = runs[0], last = runs[runs.length - 1], [low, high] = rangeOf(values, levels);
    const x = (/** @type {number} */ run) =>
        PLOT.left + PLOT.width * (last > first ? (run - first) / (last - first) : 0.5);
    const y = (/** @type {number} */ value) => PLOT.top + (PLOT.height * (high - Math.min(value, high))) / (high - low);
    const right = PLOT.left + PLOT.width, bottom = y(low);

    const cursor = svg("line", { class: "cursor", y1: PLOT.top, y2: bottom });
    const readout = html("small", { class: "readout" });
    let shown = 0;
    /** @param {number} index */
    const show = (index) => {
        shown = clamp(index, 0, runs.length - 1);
        for (const end of ["x1", "x2"]) cursor.setAttribute(end, String(x(runs[shown])));
        readout.textContent = `${nameOfRun(runs[shown])}: ${values[shown].toLocaleString("en")}`;
        readout.title = factsOfRun(runs[shown]);
    };
    /** @param {PointerEvent} event */
    const pointermove = (event) => {
        const across = new DOMPoint(event.clientX, event.clientY).matrixTransform(plot.getScreenCTM()?.inverse()).x;
        const distances = runs.map((run) => Math.abs(x(run) - across));
        show(distances.indexOf(Math.min(...distances)));
    };
    /** @param {KeyboardEvent} event */
    const keydown = (event) => {
        if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
        event.stopPropagation();
        show(shown + (event.key === "ArrowLeft" ? -1 : 1));
    };
    const plot = svg("svg", { viewBox: `0 0 ${right + 4} ${bottom + PLOT.below}`, role: "img", tabindex: 0,
                              "aria-label": `${figure} over the runs`, pointermove, keydown },
        ...steps.map(({ goodRun, badRun, ratio }) => svg("rect", { class: `step ${ratio > 1 ? "fail" : "pass"}`,
            x: x(goodRun), y: PLOT.top, width: Math.max(2, x(badRun) - x(goodRun)), height: PLOT.height })),
        ...[low, (low + high) / 2, high].flatMap((value) => [
            svg("line", { class: "rule", x1: PLOT.left, x2: right, y1: y(value), y2: y(value) }),
            svg("text", { x: PLOT.left - 6, y: y(value) + 4, "text-anchor": "end" }, amount(value)),
        ]),
        svg("text", { x: PLOT.left, y: bottom + 20 }, `run ${first}`),
        svg("text", { x: right, y: bottom + 20, "text-anchor": "end" }, `run ${last}`),
        ...pictures.filter(({ run }) => run >= first && run <= last).map(({ run }) =>
            svg("path", { class: "picture", d: `M${x(run)} ${bottom}l4 7h-8Z` },
                svg("title", {}, `The picture changed at ${nameOfRun(run)}`))),
        // Each value is a stroke of no length with round ends, so that thousands of dots are one element.
        svg("path", { class: "values", d: runs.map((run, i) => `M${x(run)} ${y(values[i])}h0`).join("") }),
        svg("polyline", { class: cache ?? "new", points: runs.map((run, i) => `${x(run)},${y(levels[i])}`).join(" ") }),
        cursor);
    show(runs.length - 1);
    const badges = [...steps.slice(-MOST_BADGES).map(({ ratio }) => changeBadge(ratio)),
                    ...drifts.map(({ ratio }) => changeBadge(ratio, "drift"))];
    return html("figure", { class: "chart trend" },
        html("figcaption", {}, html("b", {}, figure), html("span", {}, ...badges)), plot, readout);
}
