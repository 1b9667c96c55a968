// history.html: a list of checkpoints, beside either every finding or one checkpoint's charts and pictures.

import { readAddress, writeAddress } from "skyproof/address.js";
import { banner, card, clamp, groupBy, html, markCurrent, useShortcuts } from "skyproof/dom.js";
import { data, findingCards, nameOfRun, passOf } from "skyproof/history_findings.js";
import { trendChart } from "skyproof/trend_chart.js";
import { Viewer } from "skyproof/viewer.js";

/** @import { Drift, PictureChange } from "skyproof/history_data.js" */

const groupsByName = groupBy([...data.groups.keys()], (group) => data.groups[group].checkpoint);
const stepsByName = groupBy(data.steps, ({ checkpoint }) => checkpoint);
const driftsByName = groupBy(data.drifts, ({ checkpoint }) => checkpoint);
const picturesByName = groupBy(data.pictures, ({ checkpoint }) => checkpoint);

/** The rows of the list. The empty name stands for all checkpoints. */
const names = ["", ...[...groupsByName.keys()].sort((a, b) => worseningsOf(b) - worseningsOf(a))];
const rows = names.map(rowOf);
const viewer = new Viewer("Slider");
const list = html("nav", { class: "list", tabindex: 0, "aria-label": "Checkpoints" }, ...rows);
const detail = html("main");
let chosen = "";

/** @param {string} name */
function findingsOf(name) {
    return name === "" ? data : { steps: stepsByName.get(name) ?? [], drifts: driftsByName.get(name) ?? [],
                                  pictures: picturesByName.get(name) ?? [] };
}

/**
 * @param {string} name
 * @returns {number} How many of its steps and drifts go up.
 */
function worseningsOf(name) {
    const { steps, drifts } = findingsOf(name);
    return [...steps, ...drifts].filter(({ ratio }) => ratio > 1).length;
}

/**
 * @param {string} name
 * @returns {string} Such as "2 steps · 1 drift".
 */
function tallyOf(name) {
    const { steps, drifts, pictures } = findingsOf(name);
    const counts = Object.entries({ step: steps.length, drift: drifts.length, "changed picture": pictures.length });
    return counts.filter(([, count]) => count > 0).map(([noun, count]) => `${count} ${noun}${count > 1 ? "s" : ""}`)
        .join(" · ") || "no change";
}

/**
 * @param {string} name
 * @returns {HTMLElement}
 */
function rowOf(name) {
    return html("button", { class: "row", tabindex: -1, click: () => choose(name) },
        html("span", {}, html("b", {}, name || "All checkpoints"), html("small", {}, tallyOf(name))),
        worseningsOf(name) > 0 && html("span", { class: "badge fail" }, `${worseningsOf(name)} up`));
}

/** @param {Drift | PictureChange} finding */
function openFinding(finding) {
    const choices = new URLSearchParams("figure" in finding ? { group: String(finding.group), pass: passOf(finding) } :
                                                              { picture: String(finding.run) });
    choose(finding.checkpoint, choices);
    detail.querySelector("figure" in finding ? ".charts" : ".viewer")?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {string} name
 * @param {URLSearchParams} choices
 * @param {string} text
 * @param {Record<string, string>} values What pressing the button chooses.
 * @param {boolean} pressed
 * @returns {HTMLElement}
 */
function choiceButton(name, choices, text, values, pressed) {
    const click = () => {
        choose(name, new URLSearchParams({ ...Object.fromEntries(choices), ...values }));
        [...detail.querySelectorAll("button")].find((button) => button.textContent === text)?.focus();
    };
    return html("button", { "aria-pressed": String(pressed), click }, text);
}

/**
 * @param {string} name
 * @param {URLSearchParams} choices
 * @returns {HTMLElement | false} The charts of the chosen pass. At first that is the pass of the newest step.
 */
function chartsCard(name, choices) {
    const { steps, drifts, pictures } = findingsOf(name);
    const groups = (groupsByName.get(name) ?? []).filter((index) => data.groups[index].series.length > 0);
    if (groups.length === 0) return false;
    const notable = steps.at(-1) ?? drifts.at(0);
    const asked = groups.find((index) => String(index) === choices.get("group"));
    const group = asked ?? notable?.group ?? groups[groups.length - 1];
    const passes = groupBy(data.groups[group].series, passOf);
    const pass = [choices.get("pass"), notable && passOf(notable), ...passes.keys()]
        .find((wanted) => passes.has(wanted ?? "?")) ?? "";

    const groupButtons = groups.map((index) => {
        const { device, pacing, firstRun, lastRun } = data.groups[index];
        const text = `${data.devices[device].name} · ${pacing} · runs ${firstRun} to ${lastRun}`;
        return choiceButton(name, choices, text, { group: String(index) }, index === group);
    });
    const passButtons = [...passes.keys()].map((key) =>
        choiceButton(name, choices, key || "scores", { pass: key }, key === pass));
    const charts = (passes.get(pass) ?? []).map((series) => {
        const isOwn = (/** @type {Drift} */ finding) =>
            finding.group === group && passOf(finding) === pass && finding.figure === series.figure;
        return trendChart(series, { steps: steps.filter(isOwn), drifts: drifts.filter(isOwn),
                                    pictures: pictures.filter((change) => change.group === group) });
    });
    return card("Figures",
        groups.length > 1 && html("div", { class: "choices" },
            html("small", {}, "These differ in their device or settings, so they are not compared:"), ...groupButtons),
        html("div", { class: "choices" }, ...passButtons), html("div", { class: "charts" }, ...charts));
}

/**
 * @param {string} name
 * @param {URLSearchParams} choices
 * @returns {HTMLElement | false} The pictures before and after the chosen change. At first that is the newest.
 */
function picturesCard(name, choices) {
    const changes = findingsOf(name).pictures.filter(({ after }) => after);
    const shown = changes.find(({ run }) => String(run) === choices.get("picture")) ?? changes.at(-1);
    if (!shown?.before || !shown.after) return false;
    viewer.show({ before: { label: nameOfRun(shown.previousRun), path: shown.before },
                  after: { label: nameOfRun(shown.run), path: shown.after }, others: [], shapes: [] });
    const buttons = changes.map(({ run }) =>
        choiceButton(name, choices, nameOfRun(run), { picture: String(run) }, run === shown.run));
    return card("Before and after", html("div", { class: "choices" }, ...buttons), viewer.element);
}

/**
 * @param {string} name
 * @param {URLSearchParams} choices
 */
function choose(name, choices = new URLSearchParams()) {
    const scrolled = name === chosen ? detail.scrollTop : 0;
    chosen = name;
    const tally = names.includes(name) ? tallyOf(name) : "no run has this checkpoint";
    detail.replaceChildren(html("article", {},
        html("div", { class: "heading" }, html("h2", {}, name || "All checkpoints"), html("small", {}, tally)),
        ...(name ? [chartsCard(name, choices), picturesCard(name, choices)] :
                   data.warnings.map((warning) => html("p", { class: "notice inconclusive" }, warning))),
        ...findingCards(findingsOf(name), openFinding)));
    detail.scrollTop = scrolled;
    markCurrent(list, rows[names.indexOf(name)]);
    writeAddress({ name, choices });
}

/** @param {number} offset */
function step(offset) {
    choose(names[clamp(names.indexOf(chosen) + offset, 0, names.length - 1)]);
}

function followAddress() {
    const { name, choices } = readAddress();
    choose(name, choices);
}

const helpButton = useShortcuts([
    { keys: ["j"], does: "Next checkpoint", action: () => step(1) },
    { keys: ["k"], does: "Previous checkpoint", action: () => step(-1) },
    ...viewer.shortcuts(),
]);

const dates = data.runs.flatMap(({ date }) => (date ? [date.slice(0, 10)] : [])).sort();
const facts = [`runs: ${data.runs.length}`, dates.length > 0 && `${dates[0]} to ${dates.at(-1)}`,
               data.devices.length === 1 ? data.devices[0].name : `devices: ${data.devices.length}`];
document.body.append(banner("History", html("small", {}, facts.filter(Boolean).join(" · ")), helpButton),
    html("aside", {}, list), detail);
addEventListener("hashchange", followAddress);
followAddress();
