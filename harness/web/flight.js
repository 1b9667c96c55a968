// A flight, frame by frame: its filmstrip, its keyframes and its worst pop.

import { addressOf, card, clamp, figure, html, svg } from "skyproof/dom.js";

/** @import { Child } from "skyproof/dom.js" */
/** @import { Checkpoint, Filmstrip } from "skyproof/report_data.js" */

/** The frame that the filmstrip and the frame-time charts all show. */
export class Playhead {
    /** @type {((frame: number) => void)[]} */
    #followers = [];

    /** @param {(frame: number) => void} follower */
    follow(follower) {
        this.#followers.push(follower);
    }

    /** @param {number} frame */
    moveTo(frame) {
        for (const follower of this.#followers) follower(frame);
    }
}

/**
 * @param {Filmstrip} strip
 * @param {number} index
 * @returns {string} The view box that crops the strip's picture to one frame.
 */
function cropOf({ frameSize: [width, height], columns }, index) {
    return `${(index % columns) * width} ${Math.floor(index / columns) * height} ${width} ${height}`;
}

/**
 * @param {Filmstrip} strip
 * @param {number} index
 * @returns {SVGElement}
 */
function stillOf(strip, index) {
    const { image, frameSize: [width, height], columns, count } = strip;
    return svg("svg", { viewBox: cropOf(strip, index), style: `aspect-ratio: ${width} / ${height}` },
        svg("image", { href: addressOf(image), width: width * columns, height: height * Math.ceil(count / columns) }));
}

/**
 * @param {Filmstrip} strip
 * @param {number[]} pops The pop score of each frame.
 * @param {Playhead} playhead
 * @returns {HTMLElement}
 */
function scrubberOf(strip, pops, playhead) {
    const lastFrame = Math.max((strip.count - 1) * strip.step, pops.length - 1, 1);
    const screen = stillOf(strip, 0), readout = html("small");
    const slider = html("input", { type: "range", min: 0, max: lastFrame, value: 0, "aria-label": "Frame",
                                   input: () => playhead.moveTo(Number(slider.value)),
                                   keydown: (/** @type {Event} */ event) => event.stopPropagation() });
    playhead.follow((frame) => {
        screen.setAttribute("viewBox", cropOf(strip, clamp(Math.round(frame / strip.step), 0, strip.count - 1)));
        slider.value = String(frame);
        readout.textContent = `frame ${frame}${frame < pops.length ? ` · pop ${figure(pops[frame], 2)}` : ""}`;
    });
    playhead.moveTo(0);
    const shown = Math.min(strip.count, 8);
    const stills = Array.from({ length: shown }, (_, i) => Math.floor(((i + 0.5) * strip.count) / shown))
        .map((index) => stillOf(strip, index));
    const scores = svg("svg", { class: "pops", viewBox: `0 0 ${lastFrame} 1`, preserveAspectRatio: "none", role: "img",
                                "aria-label": "The pop score of each frame" },
    svg("polyline", { points: pops.map((score, frame) => `${frame},${1 - score}`).join(" ") }));
    return html("div", { class: "filmstrip" }, html("div", { class: "screen" }, screen),
        html("div", {}, html("div", { class: "stills" }, ...stills), scores, slider, readout));
}

/**
 * @param {Checkpoint} checkpoint
 * @param {Checkpoint | "pop"} first The picture that the viewer starts with.
 * @param {Playhead} playhead
 * @param {(picture: Checkpoint | "pop") => void} show Puts a picture in the viewer.
 * @returns {Child}
 */
export function describeFlight(checkpoint, first, playhead, show) {
    const { filmstrip, pop, keyframes } = checkpoint;
    if (!filmstrip && keyframes.length === 0) return false;
    /**
     * @param {Checkpoint | "pop"} picture
     * @param {{label: string, image?: string, frame: number, status: string, note?: string}} facts
     * @returns {HTMLElement}
     */
    const buttonOf = (picture, { label, image, frame, status, note }) => {
        const click = () => {
            for (const each of buttons) each.setAttribute("aria-pressed", String(each === button));
            show(picture);
            playhead.moveTo(frame);
        };
        const button = html("button", { click, "aria-pressed": String(picture === first), title: note ?? "" },
            image && html("img", { loading: "lazy", alt: "", src: addressOf(image) }),
            html("span", {}, label, html("span", { class: `badge ${status}` }, status)),
            note && html("small", {}, note));
        return button;
    };
    const ownStatus = checkpoint.diff ? (checkpoint.diff.pass ? "pass" : "fail") : checkpoint.status;
    const buttons = [
        ...keyframes.map((keyframe) => buttonOf(keyframe, { label: `Frame ${keyframe.frame}`, image: keyframe.capture,
            frame: keyframe.frame ?? 0, status: keyframe.status, note: keyframe.headline })),
        buttonOf(checkpoint, { label: "Arrival", image: checkpoint.capture, status: ownStatus,
                               frame: filmstrip ? (filmstrip.count - 1) * filmstrip.step : 0 }),
    ];
    if (pop?.capture) {
        buttons.push(buttonOf("pop", { label: `Pop ${figure(pop.window, 2)}, frame ${pop.frame}`, image: pop.heatMap,
            frame: pop.frame, status: pop.window > (pop.limit ?? 1) ? "fail" : "pass",
            note: pop.causes[0]?.sentence }));
    }
    return card("The flight", html("div", { class: "keyframes" }, ...buttons),
        filmstrip && scrubberOf(filmstrip, pop?.byFrame ?? [], playhead));
}
