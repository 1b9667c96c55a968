// What a page shows is kept in its address, so that a link, a reload and Back all show the same.

/**
 * @typedef {object} Place
 * @property {string} name The chosen checkpoint's name. Empty means the page's opening view.
 * @property {URLSearchParams} choices The rest of the state, such as the filters and a "tick" for each ticked row.
 */

/** @returns {Place} The state read from an address such as #NAME?status=fail&tick=OTHER. */
export function readAddress() {
    const [name, ...query] = location.hash.slice(1).split("?");
    return { name, choices: new URLSearchParams(query.join("?")) };
}

/** @param {Place} place */
export function writeAddress({ name, choices }) {
    const query = choices.toString();
    history.replaceState(null, "", `#${name}${query && `?${query}`}`);
}
