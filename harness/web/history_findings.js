// The history's steps, drifts and changed pictures as tables, and the wording that its charts share.

import { card, copyable, html, pageData, table } from "skyproof/dom.js";

/** @import { Drift, FigureName, History, PictureChange, Step } from "skyproof/history_data.js" */
/** @typedef {(finding: Drift | PictureChange) => void} Open Shows a finding's charts or pictures. */

export const data = /** @type {History} */ (pageData());

/** A longer table would take seconds to lay out, and history.json has every row. */
const MOST_ROWS = 300;
const AMOUNT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/**
 * @param {number} value
 * @returns {string} Such as "12.6" or "1.25M".
 */
export function amount(value) {
    return AMOUNT.format(value);
}

/**
 * @param {FigureName} name
 * @returns {string} Such as "normal warm". It is empty for a figure of the checkpoint itself.
 */
export function passOf({ budget, cache }) {
    return budget ? `${budget} ${cache}` : "";
}

/**
 * @param {number} run
 * @returns {string} The run's number, and its commit as Git would shorten it.
 */
export function nameOfRun(run) {
    const { commit } = data.runs[run].labels;
    return commit ? `run ${run} · ${commit.replace(/^([0-9a-f]{8})[0-9a-f]+$/, "$1")}` : `run ${run}`;
}

/**
 * @param {number} run
 * @returns {string} All that is known of the run, for a tooltip.
 */
export function factsOfRun(run) {
    const { path, date, labels } = data.runs[run];
    return [path, date, ...Object.entries(labels).map((label) => label.join("="))].filter(Boolean).join("\n");
}

/**
 * @param {number} ratio
 * @param {string} kind
 * @returns {HTMLElement}
 */
export function changeBadge(ratio, kind = "") {
    const percent = `${ratio > 1 ? "+" : "−"}${Math.round(100 * Math.abs(ratio - 1))}%`;
    return html("span", { class: `badge ${ratio > 1 ? "fail" : "pass"}` }, `${kind} ${percent}`.trim());
}

/**
 * @param {Drift | PictureChange} finding
 * @param {Open} open
 * @returns {HTMLElement}
 */
function linkTo(finding, open) {
    const device = data.devices[data.groups[finding.group].device];
    return html("button", { title: device.name, click: () => open(finding) }, finding.checkpoint);
}

/**
 * @param {number} run
 * @returns {HTMLElement}
 */
function runCell(run) {
    return html("span", { title: factsOfRun(run) }, nameOfRun(run));
}

/**
 * @param {Step} step
 * @returns {HTMLElement} Its likeliest run, the range if it may lie at another, and what else changed there.
 */
function placeOf({ run, goodRun, badRun, note }) {
    return html("span", {}, runCell(run),
        badRun > goodRun + 1 && html("small", {}, `somewhere in runs ${goodRun + 1} to ${badRun}`),
        note && html("small", {}, note));
}

/**
 * @param {Step} step
 * @returns {HTMLElement | string} The command that starts a bisection, or else the runs between which the step lies.
 */
function bisectionOf({ goodRun, badRun }) {
    const [good, bad] = [goodRun, badRun].map((run) => data.runs[run].labels.commit ?? "");
    // A label may be any text, and this is pasted into a shell.
    const areRevisions = good !== bad && [good, bad].every((commit) => /^\w[\w./-]*$/.test(commit));
    return areRevisions ? copyable(`git bisect start ${bad} ${good}`) : `runs ${goodRun} and ${badRun}`;
}

/**
 * @template Finding
 * @param {string} title
 * @param {Finding[]} findings
 * @param {string[]} head
 * @param {(finding: Finding) => import("skyproof/dom.js").Child[]} rowOf
 * @returns {HTMLElement | false}
 */
function findingsCard(title, findings, head, rowOf) {
    return findings.length > 0 && card(`${title}: ${findings.length}`,
        html("div", { class: "findings" }, table(head, findings.slice(0, MOST_ROWS).map(rowOf))),
        findings.length > MOST_ROWS && html("small", {}, `These are the first ${MOST_ROWS}. history.json lists all.`));
}

/**
 * @param {{steps: Step[], drifts: Drift[], pictures: PictureChange[]}} findings
 * @param {Open} open
 * @returns {(HTMLElement | false)[]} A card for each kind of finding that there is, with the newest rows first.
 */
export function findingCards({ steps, drifts, pictures }, open) {
    const newestFirst = (/** @type {{run: number}} */ a, /** @type {{run: number}} */ b) => b.run - a.run;
    return [
        findingsCard("Steps", [...steps].sort(newestFirst), ["Checkpoint", "Figure", "Step", "Level", "At", "Between"],
            (step) => [linkTo(step, open), `${passOf(step)} ${step.figure}`.trim(), changeBadge(step.ratio),
                       `${amount(step.before)} → ${amount(step.after)}`, placeOf(step), bisectionOf(step)]),
        findingsCard("Drift, apart from steps", drifts, ["Checkpoint", "Figure", "Drift"],
            (drift) => [linkTo(drift, open), `${passOf(drift)} ${drift.figure}`.trim(), changeBadge(drift.ratio)]),
        findingsCard("Changed pictures", [...pictures].sort(newestFirst), ["Checkpoint", "At", "Why"],
            (change) => [linkTo(change, open), runCell(change.run), change.note]),
    ];
}
