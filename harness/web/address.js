// What the report shows is kept in the page's address, so that a link, a reload and Back all show the same.

/**
 * @typedef {object} Place
 * @property {string} name The chosen checkpoint's name. Empty means the first one listed.
 * @property {URLSearchParams} choices The filters, and a "tick" for each ticked row.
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
