// What the page of `skyproof changes` adds to a report: a map with a pin for each change, and the lists of changes and
// problems.
import { addressOf, card, copyable, groupBy, html, svg, table } from "skyproof/dom.js";
import { gridOf } from "skyproof/tile_map.js";

/** @import { Child } from "skyproof/dom.js" */
/** @import { Change, Overview, Review } from "skyproof/report_data.js" */
/** @typedef {(view: string) => void} OpenView */

/** The page stays quick with thousands of changes, and changes.json has them all. */
const MOST_ROWS = 2000;

/**
 * @param {Change[]} changes They share one pin, because they would cover each other.
 * @param {number} radius In tiles.
 * @param {OpenView} open
 * @returns {SVGElement}
 */
function pinOf(changes, radius, open) {
    const first = changes.find(({ views }) => views.length > 0) ?? changes[0];
    const [x, y] = gridOf(first.position ?? []);
    const click = () => first.views.length > 0 && open(first.views[0]);
    const keydown = (/** @type {KeyboardEvent} */ { key }) => (key === "Enter" || key === " ") && click();
    const kind = changes.every(({ change }) => change === first.change) ? first.change : "mixed";
    return svg("g", { class: `pin is-${kind}`, transform: `translate(${x} ${y}) scale(${radius / 10})`, role: "button",
        tabindex: 0, click, keydown },
    svg("title", {}, changes.slice(0, 20).map(({ sentence }) => sentence).join("\n")),
    svg("circle", { r: changes.length > 1 ? 10 : 6 }),
    changes.length > 1 && svg("text", { y: 3.5 }, String(changes.length)));
}

/**
 * @param {Overview} overview
 * @param {Change[]} changes
 * @param {OpenView} open
 * @param {number} pinsAcross How many pins fit along the map's longer side.
 * @returns {SVGElement}
 */
export function pinnedMap({ map, image, first: [x, y], size: [width, height] }, changes, open, pinsAcross = 44) {
    const cell = Math.max(width, height) / pinsAcross;
    const pins = groupBy(changes.filter((change) => change.map === map && change.position),
        ({ position }) => gridOf(position ?? []).map((tiles) => Math.floor(tiles / cell)).join());
    return svg("svg", { class: "overview", viewBox: `${x} ${y} ${width} ${height}`, role: "group", "aria-label": map },
        svg("image", { href: addressOf(image), x, y, width, height }),
        ...[...pins.values()].map((group) => pinOf(group, cell / 2, open)));
}

/**
 * @param {Change[]} changes
 * @param {Review} review
 * @param {OpenView} open
 * @returns {Child[]}
 */
export function changeTable(changes, { withSuite }, open) {
    const rows = changes.slice(0, MOST_ROWS).map(({ change, asset, sentence, views, why, seenBy, teleport }) => [
        html("span", { class: `badge is-${change}` }, change),
        html("span", { title: asset }, sentence),
        views.length > 0 ? html("button", { click: () => open(views[0]) }, views[0]) : html("small", {}, why),
        ...(withSuite ? [teleport && (seenBy.join(", ") || html("span", { class: "badge fail" }, "not seen"))] : []),
        teleport && copyable(teleport),
    ]);
    return [html("div", { class: "changes" }, table(["", "Change", "View", ...(withSuite ? ["Suite"] : []), ""], rows)),
        changes.length > MOST_ROWS && html("small", {}, `changes.json has ${changes.length - MOST_ROWS} more.`)];
}

/**
 * @param {Review} review
 * @param {OpenView} open
 * @returns {HTMLElement} The first thing that a reviewer sees.
 */
export function describeReview(review, open) {
    const { summary, overviews, changes, problems } = review;
    const problemRows = problems.map(({ kind, file, message, usedBy }) =>
        [kind, file, kind === "missing" ? usedBy.slice(0, 1).map((use) => `used by ${use.file}`).join() : message]);
    return html("article", {},
        html("div", {}, html("h2", {}, "All changes"), html("p", { class: "description" }, summary)),
        ...overviews.map((overview) => card(overview.map, pinnedMap(overview, changes, open))),
        problems.length > 0 && card(`New problems: ${problems.length}`,
            html("div", { class: "changes" }, table(["Problem", "File", "What was found"], problemRows))),
        changes.length > 0 && card(`Changes: ${changes.length}`, ...changeTable(changes, review, open)));
}
