// report.html: a list of checkpoints with its filters, beside the one that is chosen. Only that one's pictures and
// charts are made, so the page is as quick with thousands as with a few.

import { readAddress, writeAddress } from "skyproof/address.js";
import { approveCommand, badge, describe } from "skyproof/checkpoint.js";
import { addressOf, announce, banner, card, clamp, copyable, figure, html, markCurrent, pageData, pressCopy,
         useShortcuts } from "skyproof/dom.js";
import { Filters, testsOf } from "skyproof/filters.js";
import { changeTable, describeReview, pinnedMap } from "skyproof/review.js";
import { TileMap } from "skyproof/tile_map.js";
import { Viewer } from "skyproof/viewer.js";

/** @import { Checkpoint, Report } from "skyproof/report_data.js" */

const report = /** @type {Report} */ (pageData());
const { checkpoints, review } = report;

let { choices } = readAddress();
let listed = checkpoints;
/** @type {Checkpoint | undefined} */
let chosen;

const viewer = new Viewer("Slider");
const filters = new Filters(checkpoints, filterBy);
const tileMap = new TileMap(checkpoints, (tile) => filterBy("tile", tile));
const entries = new Map(checkpoints.map((checkpoint) => [checkpoint, entryOf(checkpoint)]));
const list = html("nav", { class: "list", tabindex: 0, "aria-label": "Checkpoints" });
const detail = html("main", { tabindex: 0, keydown: keepScrollingKeys });
const approval = html("div", { class: "approval" });

/** @param {KeyboardEvent} event Within the details, the arrows scroll, and do not step through the list. */
function keepScrollingKeys(event) {
    if (event.key === "ArrowUp" || event.key === "ArrowDown") event.stopPropagation();
}

/**
 * @param {Checkpoint} checkpoint
 * @returns {{element: HTMLElement, box: HTMLInputElement, row: HTMLElement}}
 */
function entryOf(checkpoint) {
    const { name, status, changed, capture, headline, description } = checkpoint;
    const box = html("input", { type: "checkbox", tabindex: -1, autocomplete: "off", "aria-label": `Tick ${name}`,
                                hidden: Boolean(review), disabled: status === "error", click: () => tick(checkpoint) });
    const row = html("button", { class: `row ${status}`, tabindex: -1, click: () => choose(checkpoint) },
        capture ? html("img", { loading: "lazy", decoding: "async", alt: "", src: addressOf(capture) }) : html("i"),
        html("span", {}, html("b", {}, name), html("small", {}, headline || description)),
        badge(status === "pass" && changed ? "changed" : status));
    return { element: html("div", { class: "entry" }, box, row), box, row };
}

/**
 * @param {Checkpoint | undefined} checkpoint
 * @param {string} unknownName What was asked for, if the run has no such checkpoint.
 */
function choose(checkpoint, unknownName = "") {
    chosen = checkpoint;
    const absence = unknownName ? `This run has no checkpoint named ${unknownName}.` : "No checkpoint to show.";
    const nothing = () => (review && !unknownName ? describeReview(review, openView) :
        html("p", { class: "empty" }, absence));
    detail.replaceChildren(checkpoint ? describe(checkpoint, viewer, changesIn(checkpoint)) : nothing());
    if (checkpoint) tileMap.show(checkpoint);
    // The tile map takes its room from the list, so the row is brought into view after it.
    markCurrent(list, checkpoint && entries.get(checkpoint)?.row);
    writeAddress({ name: checkpoint?.name ?? unknownName, choices });
}

/** @param {string} name */
function openView(name) {
    choose(checkpoints.find((checkpoint) => checkpoint.name === name), name);
    detail.scrollTo(0, 0);
}

/**
 * @param {Checkpoint} checkpoint
 * @returns {HTMLElement[]} In a review, the list of the changes that the view shows.
 */
function changesIn({ name }) {
    const shown = review?.changes.filter(({ views }) => views.includes(name)) ?? [];
    return review ? [card(`Changes in this view: ${shown.length}`, ...changeTable(shown, review, openView))] : [];
}

/** @param {number} offset */
function step(offset) {
    choose(listed[clamp(chosen ? listed.indexOf(chosen) + offset : 0, 0, listed.length - 1)]);
}

/** @returns {string[]} The ticked checkpoints' names in list order, including any that the filters hide. */
function tickedNames() {
    const ticked = new Set(choices.getAll("tick"));
    return checkpoints.filter(({ name, status }) => ticked.has(name) && status !== "error").map(({ name }) => name);
}

/** @param {Checkpoint | undefined} checkpoint */
function tick(checkpoint) {
    if (!checkpoint || checkpoint.status === "error" || review) return;
    const names = new Set(tickedNames());
    if (!names.delete(checkpoint.name)) names.add(checkpoint.name);
    setTicks([...names]);
}

/** @param {string[]} names */
function setTicks(names) {
    choices.delete("tick");
    for (const name of names) choices.append("tick", name);
    writeAddress({ name: chosen?.name ?? "", choices });
    showApproval();
}

function showApproval() {
    const ticked = tickedNames(), isTicked = new Set(ticked);
    for (const [{ name }, { box }] of entries) box.checked = isTicked.has(name);
    const awaiting = listed.filter(({ awaitsApproval }) => awaitsApproval).map(({ name }) => name);
    approval.hidden = ticked.length === 0 && awaiting.length === 0;
    if (ticked.length > 0) {
        const clear = html("button", { click: () => setTicks([]) }, "Untick all");
        approval.replaceChildren(html("small", {}, `Accept those ticked: ${ticked.length}`, clear),
            copyable(approveCommand(ticked)));
    } else {
        approval.replaceChildren(html("small", {}, `Accept the failed and new pictures listed: ${awaiting.length}`),
            copyable(approveCommand(listed.length < checkpoints.length ? awaiting : [])));
    }
}

function relist() {
    const tests = testsOf(choices);
    listed = checkpoints.filter((checkpoint) => tests.every((test) => test(checkpoint)));
    const fragment = new DocumentFragment();
    for (const checkpoint of listed) fragment.append(entries.get(checkpoint)?.element ?? "");
    list.replaceChildren(fragment);
    filters.show(choices);
    showApproval();
}

/**
 * @param {string} key
 * @param {string} value An empty one takes the filter off.
 */
function filterBy(key, value) {
    if (value) choices.set(key, value);
    else choices.delete(key);
    relist();
    choose(chosen && listed.includes(chosen) ? chosen : listed[0]);
}

function followAddress() {
    const address = readAddress();
    choices = address.choices;
    relist();
    const named = checkpoints.find(({ name }) => name.toLowerCase() === address.name.toLowerCase());
    choose(address.name || review ? named : listed[0], address.name);
}

function copyCommand() {
    if (!pressCopy(tickedNames().length > 0 ? approval : detail)) announce("There is nothing here to approve.");
}

/** @returns {string} */
function runFacts() {
    const { device, pacing, seconds, shard, references: { compared, absent } } = report;
    return [device.renderer, pacing, `${figure(seconds, 1)} s`, shard && `shard ${shard.index} of ${shard.count}`,
            compared + absent > 0 && `references: ${compared} compared, ${absent} absent`].filter(Boolean).join(" · ");
}

const helpButton = useShortcuts([
    { keys: ["j", "ArrowDown"], label: "j ↓", does: "Next checkpoint", action: () => step(1) },
    { keys: ["k", "ArrowUp"], label: "k ↑", does: "Previous checkpoint", action: () => step(-1) },
    { keys: ["PageDown", "PageUp"], does: "Scroll the details",
      action: (key) => detail.scrollBy(0, (key === "PageUp" ? -0.8 : 0.8) * detail.clientHeight) },
    { keys: ["/"], does: "Search", action: () => filters.search.focus() },
    { keys: ["x"], does: "Tick this checkpoint, or untick it", action: () => tick(chosen) },
    { keys: ["c"], does: "Copy the approve command of those ticked, or else of this one", action: copyCommand },
    ...viewer.shortcuts(),
]);

document.body.append(
    banner(report.suite,
        review ? html("button", { click: () => choose(undefined) }, "All changes") : badge(report.status),
        html("small", {}, runFacts()), helpButton),
    html("aside", {}, filters.element, list, approval,
        report.orphans.length > 0 && html("details", {},
            html("summary", {}, `Orphaned goldens: ${report.orphans.length}`),
            html("pre", { tabindex: 0 }, report.orphans.map(({ file }) => file).join("\n"))),
        review?.overviews.length === 1 ?
            html("figure", { class: "tile-map" }, pinnedMap(review.overviews[0], review.changes, openView, 14)) :
            tileMap.element),
    detail);
addEventListener("hashchange", followAddress);
// After Back, a browser may restore stale values into the controls.
addEventListener("pageshow", () => {
    filters.show(choices);
    showApproval();
});
followAddress();
