// The detail view of one checkpoint.

import { frameTimes } from "skyproof/charts.js";
import { card, copyable, figure, html, pageData, stat, table } from "skyproof/dom.js";
import { describeFlight, Playhead } from "skyproof/flight.js";

/** @import { Child } from "skyproof/dom.js" */
/** @import { Checkpoint, Pop, Report } from "skyproof/report_data.js" */
/** @import { Viewer } from "skyproof/viewer.js" */

const { goldenFolder, approveFlags, review } = /** @type {Report} */ (pageData());

const RULES = {
    exact: "Judged by the exact rule: no pixel may differ.",
    inputs: "Judged by the inputs rule, as another device drew the golden: no input that shows may differ, " +
        "and FLIP must be within its limits.",
    limits: "Judged by FLIP's limits alone.",
};

/**
 * @param {string} word
 * @returns {string} The word, quoted for a POSIX shell.
 */
function quoted(word) {
    return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * @param {string[]} names
 * @returns {string} The command, with the folder that this page was opened from if it is on this machine.
 */
export function approveCommand(names) {
    const here = new URL(".", location.href);
    const folder = here.protocol === "file:" ? decodeURIComponent(here.pathname) : "RUN_DIR/";
    const separator = names.some((name) => name.startsWith("-")) ? ["--"] : [];
    return [`skyproof approve ${quoted(folder.slice(0, -1))}${approveFlags}`, ...separator, ...names].join(" ");
}

/**
 * @param {string} status
 * @returns {HTMLElement}
 */
export function badge(status) {
    return html("span", { class: `badge ${status}` }, status);
}

/**
 * @param {string} label
 * @param {number} value
 * @param {number | undefined} limit
 * @returns {HTMLElement} A bar for the value, with the limit at its midpoint.
 */
function gauge(label, value, limit) {
    if (limit === undefined) return stat(label, figure(value, 4));
    const filled = limit > 0 ? Math.min(value / limit / 2, 1) : Math.ceil(value);
    return stat(`${label}, limit ${limit}`, figure(value, 4),
        html("div", { class: `gauge ${value > limit ? "fail" : "pass"}`, style: `--filled: ${filled}` }));
}

/**
 * @param {Checkpoint} checkpoint
 * @returns {Child[]}
 */
function figuresOf({ diff, tolerance, reference, passes, timing, pop }) {
    const differs = !review && diff !== undefined && !diff.identical;
    const worst = (/** @type {"p95Ms" | "maxHitchMs"} */ key) =>
        `${Math.max(...passes.map((p) => p[key])).toFixed(1)} ms`;
    return [
        diff?.identical && stat("Picture", "identical"),
        differs && gauge("Mean", diff.mean, diff.rule === "exact" ? 0 : tolerance.mean),
        differs && gauge("Worst window", diff.window, diff.rule === "exact" ? 0 : tolerance.window),
        reference && (reference.score === undefined
            ? stat("Reference", "absent") : gauge("Reference", reference.score, reference.maxScore)),
        pop && gauge("Pop", pop.window, pop.limit),
        passes.length > 0 && stat("Slowest p95", worst("p95Ms")),
        passes.length > 0 && stat("Max hitch", worst("maxHitchMs")),
        timing !== "none" && stat("Timing", timing),
    ];
}

/**
 * @param {Checkpoint} checkpoint
 * @returns {import("skyproof/viewer.js").Subject}
 */
function subjectOf({ golden = "", capture = "", heatMap = "", reference, passes, causes, worstWindow, region }) {
    const earlier = [{ label: review ? "Before" : "Golden", path: golden },
                     { label: "Reference", path: reference?.image ?? "" }].filter(({ path }) => path);
    const others = [
        { label: "Heat map", path: heatMap },
        ...earlier.slice(1),
        ...passes.map(({ budget, cache, capture: path = "" }) => ({ label: `${budget} ${cache}`, path })),
    ];
    return { before: earlier[0] ?? null, after: { label: review ? "After" : "Capture", path: capture },
             others: others.filter(({ path }) => path), shapes: causes, focus: worstWindow, region };
}

/**
 * @param {Pop} pop
 * @returns {import("skyproof/viewer.js").Subject}
 */
function subjectOfPop({ frame, capture = "", expected = "", heatMap = "", causes, worstWindow }) {
    return { before: { label: "Expected", path: expected }, after: { label: `Frame ${frame}`, path: capture },
             others: [{ label: "Heat map", path: heatMap }], shapes: causes, focus: worstWindow };
}

/**
 * @param {Checkpoint | Pop} checkpoint
 * @param {Viewer} viewer
 * @returns {HTMLElement}
 */
function causesOf({ causes }, viewer) {
    return html("ol", { class: "causes" }, ...causes.map(({ share, layer, sentence }, index) => {
        const light = () => viewer.highlight(index), dim = () => viewer.highlight(-1);
        const pointing = { pointerenter: light, focus: light, pointerleave: dim, blur: dim };
        return html("li", { class: `hue${index % 5}`, tabindex: 0, ...pointing },
            html("b", {}, share < 0.01 ? "<1%" : `${Math.round(100 * share)}%`),
            html("span", {}, sentence), html("small", {}, layer));
    }));
}

/**
 * @param {Checkpoint} checkpoint
 * @returns {HTMLElement}
 */
function comparisonsOf({ comparisons }) {
    const rows = comparisons.map(({ budget, cache, measure, before, after, verdict }) => [
        `${budget} ${cache}`, measure, figure(before, 2), figure(after, 2),
        before > 0 && `${(after / before).toFixed(2)}×`, verdict !== "none" && badge(verdict),
    ]);
    return card("Against the baseline", table(["Pass", "Measure", "Before", "Now", "Ratio", "Verdict"], rows));
}

/**
 * @param {Checkpoint} checkpoint
 * @returns {Child} Which golden it was compared with, and how.
 */
function judgementOf({ diff, comparedGolden, goldenMessage, region }) {
    return !review && diff && html("small", { class: "judgement" }, [
        RULES[diff.rule],
        region && `Only the region ${region.join(", ")} counts.`,
        comparedGolden && `The golden is ${goldenFolder}/${comparedGolden}.`,
        goldenMessage && `It was approved with the message: ${goldenMessage}`,
    ].filter(Boolean).join(" "));
}

/**
 * @param {NonNullable<Checkpoint["view"]>} view
 * @returns {string}
 */
function describeView({ map, position, pose: { yaw, pitch, fov }, gameTime }) {
    return [map, position.map((yards) => figure(yards, 1)).join(", "), `yaw ${figure(yaw, 2)}`,
            `pitch ${figure(pitch, 2)}`, `fov ${figure(fov, 2)}`, `game time ${figure(gameTime, 2)}`].join(" · ");
}

/**
 * @param {Checkpoint} checkpoint
 * @param {Viewer} viewer The viewer that will show the checkpoint's pictures.
 * @param {Child[]} extras They follow the pictures.
 * @returns {HTMLElement}
 */
export function describe(checkpoint, viewer, extras) {
    const { name, status, tags, description, view, capture, messages, missingAssets, flaws } = checkpoint;
    const warnings = [...checkpoint.warnings, ...checkpoint.notices];
    const causes = html("div", { class: "shown-causes" }), playhead = new Playhead();
    /** @param {Checkpoint | "pop"} picture The checkpoint, one of its keyframes, or its worst pop. */
    const show = (picture) => {
        const shown = picture === "pop" ? checkpoint.pop : picture;
        if (!shown) return;
        causes.replaceChildren(...(shown.causes.length > 0 ? [causesOf(shown, viewer)] : []));
        if (shown.capture) viewer.show("byFrame" in shown ? subjectOfPop(shown) : subjectOf(shown));
    };
    // A flight that arrives unchanged opens on what went wrong along the way.
    const popFails = checkpoint.pop !== undefined && checkpoint.pop.window > (checkpoint.pop.limit ?? 1);
    const failure = checkpoint.keyframes.find((keyframe) => keyframe.status === "fail") ?? (popFails && "pop");
    const first = (checkpoint.diff?.pass && failure) || checkpoint;
    show(first);
    return html("article", {},
        html("div", { class: "heading" },
            html("div", {},
                html("h2", {}, name, badge(status), ...tags.map((tag) => html("span", { class: "tag" }, tag))),
                description && html("p", { class: "description" }, description),
                view && html("small", {}, describeView(view))),
            html("div", { class: "stats" }, ...figuresOf(checkpoint))),
        judgementOf(checkpoint),
        status === "pass" && checkpoint.changed &&
            html("p", { class: "notice changed" }, "The picture is within its limits, but has changed."),
        messages.length > 0 && html("p", { class: `notice ${status}` }, messages.join("\n")),
        warnings.length > 0 && html("p", { class: "notice inconclusive" }, warnings.join("\n")),
        !review && causes,
        capture && viewer.element,
        describeFlight(checkpoint, first, playhead, show),
        ...extras,
        review && causes,
        (checkpoint.awaitsApproval || (checkpoint.changed && status !== "error")) &&
            card("If this picture is right", copyable(approveCommand([name]))),
        checkpoint.passes.length > 0 && frameTimes(checkpoint.passes, playhead),
        checkpoint.comparisons.length > 0 && comparisonsOf(checkpoint),
        flaws.length > 0 && card(`Flaws in the data: ${flaws.length}`, html("pre", { tabindex: 0 }, flaws.join("\n"))),
        missingAssets.length > 0 &&
            card(`Missing files: ${missingAssets.length}`, html("pre", { tabindex: 0 }, missingAssets.join("\n"))));
}
