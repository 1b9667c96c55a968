// report.html: a list of checkpoints with its filters, beside the one that is chosen. Only that one's pictures and
// charts are made, so the page is as quick with thousands as with a few.

import { approveCommand, badge, describe } from "skyproof/checkpoint.js";
import { addressOf, banner, clamp, copyable, figure, groupBy, html, markCurrent, pageData, pressCopy,
         useShortcuts } from "skyproof/dom.js";
import { TileMap } from "skyproof/tile_map.js";
import { Viewer } from "skyproof/viewer.js";

/** @import { Checkpoint, Report } from "skyproof/report_data.js" */

const report = /** @type {Report} */ (pageData());
const { checkpoints } = report;

/** @type {Map<string, (checkpoint: Checkpoint) => boolean>} A checkpoint is listed if it meets them all. */
const filters = new Map();
let listed = checkpoints;
/** @type {Checkpoint | undefined} */
let chosen;

const viewer = new Viewer("Slider");
const tileMap = new TileMap(checkpoints, filterByTile);
const rows = new Map(checkpoints.map((checkpoint) => [checkpoint, rowOf(checkpoint)]));
const list = html("nav", { class: "list", "aria-label": "Checkpoints" });
const detail = html("main");
const approval = html("div", { class: "approval" });
const tileChip = html("button", { "aria-pressed": "true", hidden: true, click: () => filterByTile("", []) });
const search = html("input", { type: "search", placeholder: "Search names, causes and files", input: filterByText });

/**
 * @param {Checkpoint} checkpoint
 * @returns {HTMLElement}
 */
function rowOf(checkpoint) {
    const { name, status, capture, headline, description } = checkpoint;
    return html("button", { class: `row ${status}`, tabindex: -1, click: () => choose(checkpoint) },
        capture ? html("img", { loading: "lazy", decoding: "async", alt: "", src: addressOf(capture) }) : html("i"),
        html("span", {}, html("b", {}, name), html("small", {}, headline || description)), badge(status));
}

/** @param {Checkpoint | undefined} checkpoint */
function choose(checkpoint) {
    chosen = checkpoint;
    detail.replaceChildren(
        checkpoint ? describe(checkpoint, viewer) : html("p", { class: "empty" }, "No checkpoint to show."));
    markCurrent(list, checkpoint && rows.get(checkpoint));
    if (!checkpoint) return;
    tileMap.show(checkpoint);
    history.replaceState(null, "", `#${encodeURIComponent(checkpoint.name)}`);
}

/** @param {number} offset */
function step(offset) {
    if (chosen) choose(listed[clamp(listed.indexOf(chosen) + offset, 0, listed.length - 1)]);
}

function relist() {
    const tests = [...filters.values()];
    listed = checkpoints.filter((checkpoint) => tests.every((test) => test(checkpoint)));
    const fragment = new DocumentFragment();
    for (const checkpoint of listed) fragment.append(rows.get(checkpoint) ?? "");
    list.replaceChildren(fragment);

    const names = listed.filter(({ awaitsApproval }) => awaitsApproval).map(({ name }) => name);
    approval.hidden = names.length === 0;
    approval.replaceChildren(html("small", {}, `Accept the changed and new pictures in this list: ${names.length}`),
        copyable(approveCommand(filters.size > 0 ? names : [])));
    choose(chosen && listed.includes(chosen) ? chosen : listed[0]);
}

/**
 * @param {string} name
 * @param {((checkpoint: Checkpoint) => boolean) | null} test None takes the filter off.
 */
function filterBy(name, test) {
    if (test) filters.set(name, test);
    else filters.delete(name);
    relist();
}

function filterByText() {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    filterBy("text", words.length === 0 ? null : (checkpoint) => {
        const { name, description, tags, messages, causes, missingAssets, flaws } = checkpoint;
        const text = [name, description, tags, messages, causes.map(({ sentence }) => sentence), missingAssets, flaws]
            .flat().join("\n").toLowerCase();
        return words.every((word) => text.includes(word));
    });
}

/**
 * @param {string} label Empty for no tile.
 * @param {Checkpoint[]} seenBy
 */
function filterByTile(label, seenBy) {
    tileChip.textContent = `${label} ✕`;
    tileChip.hidden = !label;
    const wanted = new Set(seenBy);
    filterBy("tile", label ? (checkpoint) => wanted.has(checkpoint) : null);
}

/** @returns {HTMLElement[]} A button for each status, which lists those that have it. */
function statusChips() {
    const chips = [...groupBy(checkpoints, ({ status }) => status)].map(([status, { length }]) => {
        const click = () => {
            const pressed = chip.ariaPressed !== "true";
            for (const other of chips) other.ariaPressed = String(pressed && other === chip);
            filterBy("status", pressed ? (checkpoint) => checkpoint.status === status : null);
        };
        const chip = html("button", { class: `key ${status}`, "aria-pressed": "false", click }, `${length} ${status}`);
        return chip;
    });
    return chips;
}

/**
 * @param {string} what
 * @param {(checkpoint: Checkpoint) => string[]} valuesOf
 * @returns {HTMLElement | false} Nothing if there is no choice to make.
 */
function menuOf(what, valuesOf) {
    const values = [...new Set(checkpoints.flatMap(valuesOf))].sort();
    const change = () => filterBy(what, menu.value ? (checkpoint) => valuesOf(checkpoint).includes(menu.value) : null);
    const menu = html("select", { "aria-label": what, change }, html("option", { value: "" }, `Any ${what}`),
        ...values.map((value) => html("option", { value }, value)));
    return values.length > 0 && menu;
}

/** @returns {string} */
function runFacts() {
    const { device, pacing, seconds, shard, references: { compared, absent } } = report;
    return [device, pacing, `${figure(seconds, 1)} s`, shard && `shard ${shard[0]} of ${shard[1]}`,
            compared + absent > 0 && `references: ${compared} compared, ${absent} absent`].filter(Boolean).join(" · ");
}

/** @returns {Checkpoint | undefined} The one that the page's address names. */
function linked() {
    return checkpoints.find(({ name }) => `#${encodeURIComponent(name)}` === location.hash);
}

const helpButton = useShortcuts([
    { keys: ["j", "ArrowDown"], label: "j ↓", does: "Next checkpoint", action: () => step(1) },
    { keys: ["k", "ArrowUp"], label: "k ↑", does: "Previous checkpoint", action: () => step(-1) },
    { keys: ["/"], does: "Search", action: () => search.focus() },
    { keys: ["c"], does: "Copy this checkpoint's approve command", action: () => pressCopy(detail) },
    ...viewer.shortcuts(),
]);

document.body.append(
    banner(report.suite, badge(report.status), html("small", {}, runFacts()), helpButton),
    html("aside", {},
        html("div", { class: "filters" }, search, ...statusChips(), tileChip, html("div", { class: "menus" },
            menuOf("cause", ({ causes }) => causes.map(({ layer }) => layer)),
            menuOf("tag", ({ tags }) => tags),
            menuOf("map", ({ view }) => (view ? [view.map] : [])))),
        list, approval,
        report.orphans.length > 0 && html("details", {},
            html("summary", {}, `Orphaned goldens: ${report.orphans.length}`),
            html("pre", {}, report.orphans.join("\n"))),
        tileMap.element),
    detail);
addEventListener("hashchange", () => choose(linked() ?? chosen));
chosen = linked();
relist();
