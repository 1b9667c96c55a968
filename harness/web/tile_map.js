// The tiles that the checkpoints see, north up, each in the colour of the worst result that shows it.

import { groupBy, html, svg } from "skyproof/dom.js";

/** @import { Checkpoint } from "skyproof/report_data.js" */
/** @typedef {{x: number, y: number, seenBy: Checkpoint[]}} Tile */

const TILE_YARDS = 1600 / 3;
const MIDDLE_TILE = 32;

/**
 * @param {Checkpoint[]} checkpoints The checkpoints of one map, the worst first.
 * @returns {Tile[]}
 */
function tilesOf(checkpoints) {
    const views = checkpoints.flatMap((checkpoint) => checkpoint.tiles.map(([x, y]) => ({ x, y, checkpoint })));
    return [...groupBy(views, ({ x, y }) => `${x},${y}`).values()].map((group) =>
        ({ x: group[0].x, y: group[0].y, seenBy: group.map(({ checkpoint }) => checkpoint) }));
}

/**
 * @param {number[]} places
 * @returns {number[]} The start and length of a span that covers `places` with a one-tile margin.
 */
function spanOf(places) {
    const first = Math.min(...places) - 1;
    return [first, Math.max(...places) + 2 - first];
}

/**
 * @param {number[]} position In world space.
 * @returns {number[]} Tiles east and south of the map's corner.
 */
export function gridOf([north, west]) {
    return [MIDDLE_TILE - west / TILE_YARDS, MIDDLE_TILE - north / TILE_YARDS];
}

/**
 * @param {NonNullable<Checkpoint["view"]>} view
 * @param {number} length In tiles.
 * @returns {SVGElement} A dot at the eye, and a wedge that opens along the yaw.
 */
function eyeMarker({ position, pose: { yaw } }, length) {
    const place = gridOf(position).join(" ");
    return svg("g", { class: "eye", transform: `translate(${place}) rotate(${-yaw}) scale(${length})` },
        svg("path", { d: "M0 0-1.2-1.6A2 2 0 0 1 1.2-1.6Z" }), svg("circle", { r: 0.3 }));
}

export class TileMap {
    /** @type {Map<string | undefined, Tile[]>} */
    #maps;
    #onPick;
    element = html("figure", { class: "tile-map" });

    /**
     * @param {Checkpoint[]} checkpoints The worst first.
     * @param {(tile: string) => void} onPick Called with a label such as "Azeroth 32,48" when a tile is pressed.
     */
    constructor(checkpoints, onPick) {
        const byMap = groupBy(checkpoints, ({ view }) => view?.map);
        this.#maps = new Map([...byMap].map(([map, group]) => [map, tilesOf(group)]));
        this.#onPick = onPick;
    }

    /** @param {Checkpoint} checkpoint Its map is drawn, with its own tiles and its eye marked. */
    show(checkpoint) {
        const { view } = checkpoint, tiles = this.#maps.get(view?.map) ?? [];
        this.element.hidden = !view || tiles.length === 0;
        if (!view || tiles.length === 0) return;
        const [left, width] = spanOf(tiles.map(({ x }) => x)), [top, height] = spanOf(tiles.map(({ y }) => y));
        const squares = tiles.map(({ x, y, seenBy }) => {
            const tile = `${view.map} ${x},${y}`, click = () => this.#onPick(tile);
            const keydown = (/** @type {KeyboardEvent} */ { key }) => (key === "Enter" || key === " ") && click();
            return svg("rect", { x: x + 0.05, y: y + 0.05, width: 0.9, height: 0.9, rx: 0.1,
                                 class: `${seenBy[0].status}${seenBy.includes(checkpoint) ? " seen" : ""}`,
                                 role: "button", tabindex: 0, "data-tile": tile, click, keydown },
                svg("title", {}, `tile ${x}, ${y}: seen by ${seenBy.length}`));
        });
        const focused = this.element.querySelector(":focus")?.getAttribute("data-tile");
        this.element.replaceChildren(
            html("figcaption", {}, html("b", {}, view.map), html("small", {}, `tiles seen: ${tiles.length}`)),
            svg("svg", { viewBox: `${left} ${top} ${width} ${height}`, role: "group", "aria-label": "The tiles seen" },
                ...squares, eyeMarker(view, Math.max(width / 2, height) / 12)));
        squares.find(({ dataset }) => dataset.tile === focused)?.focus();
    }
}
