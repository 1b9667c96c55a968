// Frame times: one chart for each budget, with its cold and its warm pass.

import { card, clamp, figure, groupBy, html, svg, table } from "skyproof/dom.js";

/** @import { Playhead } from "skyproof/flight.js" */
/** @import { Pass } from "skyproof/report_data.js" */

const PLOT = { left: 34, top: 8, width: 380, height: 130, below: 20 };

/**
 * @param {number} value
 * @returns {number} The least round number that is no smaller, and whose half is round too.
 */
function roundedUp(value) {
    const unit = 10 ** Math.floor(Math.log10(value));
    return unit * ([1, 2, 3, 4, 6, 8].find((step) => step * unit >= value) ?? 10);
}

/**
 * @param {Pass} pass
 * @returns {HTMLElement}
 */
function worstFrameOf({ cache, worstFrame: { index, sections } }) {
    const parts = sections.map(({ name, ms }) => `${name} ${figure(ms, 2)}`).join(", ");
    return html("small", { class: `worst key ${cache}` }, `Worst ${cache} frame, ${index}${parts && ": "}${parts}`);
}

/**
 * @param {string} budget
 * @param {Pass[]} passes
 * @param {number} topMs
 * @param {Playhead} playhead
 * @returns {HTMLElement}
 */
function chartOf(budget, passes, topMs, playhead) {
    const lastFrame = Math.max(1, ...passes.map(({ ms }) => ms.length - 1));
    const x = (/** @type {number} */ frame) => PLOT.left + (PLOT.width * Math.min(frame, lastFrame)) / lastFrame;
    const y = (/** @type {number} */ ms) => PLOT.top + PLOT.height * (1 - ms / topMs);
    const right = x(lastFrame), bottom = y(0), settledAt = passes[0].framesToSettle;

    const cursor = svg("line", { class: "cursor", y1: PLOT.top, y2: bottom, x1: -1, x2: -1 });
    const readout = html("small");
    let shown = 0;
    const show = (/** @type {number} */ frame) => playhead.moveTo(clamp(frame, 0, lastFrame));
    playhead.follow((wanted) => {
        const frame = (shown = clamp(wanted, 0, lastFrame));
        for (const end of ["x1", "x2"]) cursor.setAttribute(end, String(x(frame)));
        const times = passes.filter(({ ms }) => frame < ms.length).map(({ cache, ms }) => `${cache} ${ms[frame]} ms`);
        readout.textContent = [`frame ${frame}`, ...times, `${passes[0].uploadKiB[frame] ?? 0} KiB`].join(" · ");
    });
    /** @param {PointerEvent} event */
    const pointermove = (event) => {
        const across = new DOMPoint(event.clientX, event.clientY).matrixTransform(plot.getScreenCTM()?.inverse()).x;
        show(Math.round(((across - PLOT.left) / PLOT.width) * lastFrame));
    };
    /** @param {KeyboardEvent} event */
    const keydown = (event) => {
        if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
        event.stopPropagation();
        show(shown + (event.key === "ArrowLeft" ? -1 : 1));
    };
    const plot = svg("svg", { viewBox: `0 0 ${right + 2} ${bottom + PLOT.below}`, role: "img", tabindex: 0,
                              "aria-label": `Frame times under the budget ${budget}`, pointermove, keydown },
        svg("rect", { class: "streaming", x: PLOT.left, y: PLOT.top,
                      width: x(settledAt) - PLOT.left, height: PLOT.height }),
        ...[0, topMs / 2, topMs].flatMap((ms) => [
            svg("line", { class: "rule", x1: PLOT.left, x2: right, y1: y(ms), y2: y(ms) }),
            svg("text", { x: PLOT.left - 6, y: y(ms) + 4, "text-anchor": "end" }, figure(ms, 2)),
        ]),
        svg("text", { x: PLOT.left, y: bottom + 15 }, `${settledAt} streaming`),
        svg("text", { x: right, y: bottom + 15, "text-anchor": "end" }, `${passes[0].ms.length - settledAt} settled`),
        ...passes.map(({ cache, ms }) => svg("polyline",
            { class: cache, points: ms.map((time, frame) => `${x(frame)},${y(time)}`).join(" ") })),
        ...passes.map(({ cache, worstFrame, maxHitchMs }) =>
            svg("circle", { class: cache, cx: x(worstFrame.index), cy: y(maxHitchMs), r: 4 })),
        cursor);
    return html("figure", { class: "chart", focusin: () => show(passes[0].worstFrame.index) },
        html("figcaption", {}, html("b", {}, budget), readout), plot, ...passes.map(worstFrameOf));
}

/**
 * @param {Pass[]} passes
 * @returns {HTMLElement | false} The GPU's time on a settled frame, and on each of its render passes.
 */
function gpuTimes(passes) {
    const timed = passes.filter(({ gpuP95Ms }) => gpuP95Ms !== undefined);
    const names = [...new Set(timed.flatMap(({ gpuPasses }) => gpuPasses.map(({ name }) => name)))];
    const rows = timed.map(({ budget, cache, gpuP50Ms, gpuP95Ms, gpuPasses }) => [`${budget} ${cache}`,
        ...[gpuP50Ms, gpuP95Ms, ...names.map((name) => gpuPasses.find((each) => each.name === name)?.ms)]
            .map((ms) => ms?.toFixed(2))]);
    return timed.length > 0 && table(["Settled, on the GPU", "p50", "p95", ...names], rows);
}

/**
 * @param {Pass[]} passes
 * @param {Playhead} playhead
 * @returns {HTMLElement}
 */
export function frameTimes(passes, playhead) {
    // One scale for all, so that budgets can be compared by eye.
    const topMs = roundedUp(Math.max(0.1, ...passes.map(({ maxHitchMs }) => maxHitchMs)));
    const charts = [...groupBy(passes, ({ budget }) => budget)]
        .map(([budget, pair]) => chartOf(budget, pair, topMs, playhead));
    const rows = passes.map((pass) => [
        html("span", { class: `key ${pass.cache}` }, `${pass.budget} ${pass.cache}`),
        ...[pass.p50Ms, pass.p95Ms, pass.maxHitchMs].map((ms) => ms.toFixed(1)),
        pass.worstFrame.sections[0]?.name,
        ...[pass.framesToSettle, Math.round(pass.settleMs), pass.draws, pass.triangles]
            .map((count) => count.toLocaleString("en")),
    ]);
    const head = ["Pass", "p50", "p95", "Max hitch", "Mostly in",
                  "Frames to settle", "Settled after", "Most draws", "Most triangles"];
    return card("Frame times, in ms", html("div", { class: "charts" }, ...charts), table(head, rows), gpuTimes(passes));
}
