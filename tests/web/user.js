// What a person can do to a page, for the scripts that follow this one into it.
/* exported user */

const user = {
    /** @type {string[]} */
    lines: [],

    /** @param {() => Promise<void>} visit Starts once the page has loaded. */
    visits(visit) {
        addEventListener("error", ({ message }) => user.lines.push(`FAILED with ${message}`));
        addEventListener("load", async () => {
            await visit().then(() => user.lines.push("finished"), (error) => user.lines.push(`FAILED with ${error}`));
            document.body.replaceChildren(document.createElement("output"));
            document.body.children[0].textContent = user.lines.join("\n");
        });
    },

    /**
     * @param {string} promise
     * @param {unknown} actual
     * @param {unknown} expected
     */
    expects(promise, actual, expected) {
        const [got, wanted] = [actual, expected].map((value) => JSON.stringify(value));
        user.lines.push(got === wanted ? `ok: ${promise}` : `FAILED: ${promise}: ${got}, not ${wanted}`);
    },

    /**
     * @param {string} selector
     * @returns {HTMLElement[]} Those that are on show.
     */
    sees: (selector) => /** @type {HTMLElement[]} */ (
        [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility())),

    /**
     * @param {string} selector
     * @returns {string[]}
     */
    reads: (selector) => user.sees(selector).map((element) => element.textContent ?? ""),

    /** @param {string} selector Of something that the Tab key must be able to reach. */
    focuses(selector) {
        const [element] = user.sees(selector);
        user.expects(`${selector} is a tab stop`, element.tabIndex, 0);
        element.focus();
    },

    /** @param {string[]} keys */
    presses(...keys) {
        for (const key of keys) {
            document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        }
    },

    /**
     * @param {string} selector
     * @param {number} index
     */
    clicks(selector, index = 0) {
        user.sees(selector)[index].dispatchEvent(new MouseEvent("click", { bubbles: true }));
    },

    /**
     * @param {string} selector Of a text field or a menu.
     * @param {string} value
     */
    enters(selector, value) {
        const field = Object.assign(user.sees(selector)[0], { value });
        for (const type of ["input", "change"]) field.dispatchEvent(new Event(type));
    },

    /**
     * @param {number} ms
     * @returns {Promise<void>}
     */
    waits: (ms) => new Promise((resolve) => setTimeout(resolve, ms)),

    /** @returns {Promise<number[]>} The widths of the viewer's pictures once they have loaded; 0 if one cannot. */
    async waitsForPictures() {
        const images = [...document.querySelectorAll("img")].filter((image) => image.closest(".stage"));
        while (!images.every((image) => image.complete)) await user.waits(10);
        await user.waits(10);
        return images.map((image) => image.naturalWidth);
    },
};
