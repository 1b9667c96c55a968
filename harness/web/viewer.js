// Shows pictures of one scene against each other: with a slider, a flicker, an overlay, alone or side by side.

import { addressOf, clamp, html, svg } from "skyproof/dom.js";

/** @typedef {{label: string, path: string}} Picture */
/** @typedef {{bounds: number[], outline: number[][]}} Shape Bounds are x, y, width and height. */

/**
 * @typedef {object} Subject
 * @property {Picture | null} before What `after` is compared with.
 * @property {Picture} after The picture that sets the frame's size. The others are scaled to its height, and centred.
 * @property {Picture[]} others
 * @property {Shape[]} shapes
 * @property {number[] | null} [focus] Bounds on which the pixel zoom starts.
 * @property {number[] | null} [region] The bounds of the part that is compared.
 */

const FLICKER_MS = 450;
const LOUPE = { width: 384, height: 160, leastZoom: 2, mostZoom: 32 };
/** @type {Record<string, [number, number]>} */
const LOUPE_MOVES = { w: [0, -1], a: [-1, 0], s: [0, 1], d: [1, 0] };

/**
 * @param {Shape} shape
 * @param {number} index
 * @returns {SVGElement}
 */
function outlineOf({ bounds: [x, y, width, height], outline }, index) {
    const polygons = outline.length > 0 ? outline : [[x, y, x + width, y, x + width, y + height, x, y + height]];
    return svg("path", { class: `hue${index % 5}`, d: polygons.map((points) => `M${points.join(" ")}Z`).join("") });
}

/** Keeps its settings from one subject to the next, so that a list can be stepped through in one mode. */
export class Viewer {
    /** @type {Subject | null} */
    #subject = null;
    /** @type {Map<Picture, HTMLImageElement>} */
    #images = new Map();
    #wantedMode;
    #split = 0.5;
    #zoom = 8;
    #point = { x: 0, y: 0 };
    #pinned = false;
    #flickerTimer = 0;
    #tabs = html("div", { class: "tabs" });
    #stage = html("div", { class: "stage" });
    #outlines = svg("svg", { class: "outlines" });
    #loupes = html("div", { class: "loupes" });
    #place = html("small");
    #outlineToggle = html("button", { "aria-pressed": "true", click: () => this.#toggleOutlines() }, "Outlines");
    #zoomToggle = html("button", { "aria-pressed": "true", click: () => this.#toggleZoom() }, "Pixel zoom");
    #pinToggle = html("button", { "aria-pressed": "false", click: () => this.#togglePin() }, "Pin");
    #region = svg("svg", { class: "region" });
    #mix = html("input", { type: "range", min: 0, max: 1, step: 0.05, "aria-label": "How much of the golden shows",
                           input: () => this.#slide(this.#mix.valueAsNumber) });

    element = html("section", { class: "viewer" },
        html("div", { class: "toolbar" },
            this.#tabs, this.#mix, this.#place, this.#outlineToggle, this.#zoomToggle, this.#pinToggle),
        this.#stage, this.#loupes);

    /** @param {string} mode The initial display mode. */
    constructor(mode) {
        this.#wantedMode = mode;
        this.#stage.addEventListener("pointermove", (event) => this.#follow(event));
        this.#stage.addEventListener("pointerdown", (event) => this.#follow(event));
        this.#stage.addEventListener("dblclick", () => this.#togglePin());
    }

    /** @param {Subject} subject */
    show(subject) {
        this.#subject = subject;
        const pictures = [...(subject.before ? [subject.before] : []), subject.after, ...subject.others];
        this.#images = new Map(pictures.map((picture) => [picture, this.#load(picture)]));
        this.#outlines.replaceChildren(...subject.shapes.map(outlineOf));
        this.#region.replaceChildren(subject.region ? outlineOf({ bounds: subject.region, outline: [] }, 0) : "");
        this.#outlineToggle.hidden = subject.shapes.length === 0;
        this.#loupes.replaceChildren(...pictures.slice(0, 3).map(({ label }) => html("figure", {},
            html("canvas", { width: LOUPE.width, height: LOUPE.height }), html("figcaption", {}, label))));
        this.#arrange();
    }

    /** @param {number} index The index of the shape to highlight, or -1 for none. */
    highlight(index) {
        [...this.#outlines.children].forEach((path, i) => path.classList.toggle("lit", i === index));
    }

    /** @returns {import("skyproof/dom.js").Shortcut[]} */
    shortcuts() {
        return [
            { keys: [..."123456789"], label: "1 to 9", does: "Choose how to show the pictures",
              action: (key) => this.#choose(this.#modes()[Number(key) - 1]) },
            { keys: ["f"], does: "Flicker, or stop",
              action: () => this.#choose(this.#wantedMode === "Flicker" ? "Slider" : "Flicker") },
            { keys: ["ArrowLeft", "ArrowRight"], label: "← →", does: "Move the slider",
              action: (key) => this.#slide(this.#split + (key === "ArrowLeft" ? -0.05 : 0.05)) },
            { keys: ["o"], does: "Show or hide the outlines", action: () => this.#toggleOutlines() },
            { keys: ["z"], does: "Show or hide the pixel zoom", action: () => this.#toggleZoom() },
            { keys: ["p"], does: "Pin the pixel zoom, or let it follow the pointer", action: () => this.#togglePin() },
            { keys: ["+", "=", "-"], label: "+ −", does: "Zoom in or out",
              action: (key) => this.#magnify(key === "-" ? 0.5 : 2) },
            { keys: Object.keys(LOUPE_MOVES), does: "Move the pixel zoom", action: (key) => this.#nudge(key) },
        ];
    }

    /** @returns {HTMLImageElement | undefined} */
    get #frame() {
        return this.#subject ? this.#images.get(this.#subject.after) : undefined;
    }

    /**
     * @param {Picture} picture
     * @returns {HTMLImageElement}
     */
    #load(picture) {
        const load = () => (image === this.#frame ? this.#fit(image) : this.#drawLoupes());
        const error = () => (image.alt = `${picture.path} is not beside this page`);
        const src = addressOf(picture.path);
        const image = html("img", { src, alt: picture.label, draggable: "false", load, error });
        return image;
    }

    /** @param {HTMLImageElement} frame */
    #fit({ naturalWidth: width, naturalHeight: height }) {
        this.#stage.style.setProperty("--aspect", String(width / height));
        for (const layer of [this.#outlines, this.#region]) layer.setAttribute("viewBox", `0 0 ${width} ${height}`);
        const [x, y, across, down] = this.#subject?.focus ?? [0, 0, width, height];
        if (this.#pinned) this.#aim(this.#point.x, this.#point.y);
        else this.#aim(x + across / 2, y + down / 2);
    }

    /** @returns {string[]} */
    #modes() {
        const alone = [...this.#images.keys()].map(({ label }) => label);
        return this.#subject?.before ? ["Slider", "Flicker", "Overlay", ...alone, "Side by side"] : alone;
    }

    /** @param {string | undefined} mode */
    #choose(mode) {
        this.#wantedMode = mode ?? this.#wantedMode;
        this.#arrange();
    }

    #arrange() {
        const modes = this.#modes();
        const mode = modes.includes(this.#wantedMode) ? this.#wantedMode : modes[0];
        this.#tabs.replaceChildren(...modes.map((name) =>
            html("button", { "aria-pressed": String(name === mode), click: () => this.#choose(name) }, name)));

        const layers = [...this.#images].map(([{ label }, image]) =>
            html("figure", { "data-label": label }, image, html("figcaption", {}, label)));
        const alone = layers.filter((layer) => layer.dataset.label === mode);
        const shown = mode === "Side by side" ? layers : alone.length > 0 ? alone : layers.slice(0, 2);
        this.#stage.dataset.mode = mode;
        this.#mix.hidden = mode !== "Overlay";
        this.#stage.replaceChildren(...shown, this.#region, this.#outlines, html("div", { class: "handle" }));
        this.#slide(this.#split);

        clearInterval(this.#flickerTimer);
        if (mode === "Flicker") this.#flickerTimer = setInterval(() => shown[1].toggleAttribute("hidden"), FLICKER_MS);
    }

    /** @param {PointerEvent} event */
    #follow(event) {
        const figure = event.target instanceof Element ? event.target.closest("figure") : null;
        const box = (figure ?? this.#stage).getBoundingClientRect();
        const across = (event.clientX - box.left) / box.width, down = (event.clientY - box.top) / box.height;
        if (event.buttons === 1) this.#slide(across);
        if (!this.#frame || this.#pinned) return;
        this.#aim(across * this.#frame.naturalWidth, down * this.#frame.naturalHeight);
    }

    /** @param {number} split How much of the earlier picture shows, from 0 to 1. */
    #slide(split) {
        this.#split = clamp(split, 0, 1);
        this.#stage.style.setProperty("--split", this.#split.toFixed(4));
        this.#mix.valueAsNumber = this.#split;
    }

    #toggleOutlines() {
        this.#outlineToggle.ariaPressed = String(!this.#outlines.classList.toggle("off"));
    }

    #togglePin() {
        this.#pinned = !this.#pinned;
        this.#pinToggle.ariaPressed = String(this.#pinned);
    }

    #toggleZoom() {
        this.#loupes.hidden = this.#place.hidden = this.#pinToggle.hidden = !this.#loupes.hidden;
        this.#zoomToggle.ariaPressed = String(!this.#loupes.hidden);
    }

    /** @param {number} factor */
    #magnify(factor) {
        this.#zoom = clamp(this.#zoom * factor, LOUPE.leastZoom, LOUPE.mostZoom);
        this.#drawLoupes();
    }

    /** @param {string} key */
    #nudge(key) {
        const [across, down] = LOUPE_MOVES[key], step = LOUPE.mostZoom / this.#zoom;
        this.#aim(this.#point.x + across * step, this.#point.y + down * step);
    }

    /**
     * @param {number} x
     * @param {number} y
     */
    #aim(x, y) {
        const { naturalWidth: width = 0, naturalHeight: height = 0 } = this.#frame ?? {};
        this.#point = { x: clamp(Math.floor(x), 0, width - 1), y: clamp(Math.floor(y), 0, height - 1) };
        this.#drawLoupes();
    }

    #drawLoupes() {
        const frame = this.#frame, zoom = this.#zoom, { x, y } = this.#point;
        if (!frame?.naturalWidth) return;
        this.#place.textContent = `${x}, ${y} at ${zoom}×`;
        const images = [...this.#images.values()];
        this.#loupes.querySelectorAll("canvas").forEach((canvas, index) => {
            const image = images[index], context = canvas.getContext("2d");
            if (!context || !image.naturalWidth) return;
            const width = (image.naturalWidth * frame.naturalHeight) / image.naturalHeight;
            const left = (LOUPE.width - zoom) / 2, top = (LOUPE.height - zoom) / 2;
            context.clearRect(0, 0, LOUPE.width, LOUPE.height);
            context.imageSmoothingEnabled = false;
            context.drawImage(image, left + ((frame.naturalWidth - width) / 2 - x) * zoom, top - y * zoom,
                width * zoom, frame.naturalHeight * zoom);
            context.strokeStyle = "#fff";
            context.strokeRect(left - 0.5, top - 0.5, zoom + 1, zoom + 1);
        });
    }
}
