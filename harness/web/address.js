// What the report shows is kept in the page's address, so that a link, a reload and Back all show the same.

/**
 * @typedef {object} Place
 * @property {string} name Of the chosen checkpoint. Empty for the first that is listed.
 * @property {URLSearchParams} choices The filters, and a "tick" for each ticked row.
 */

/** @returns {Place} From an address that ends in #NAME?status=fail&tick=OTHER. */
export function readAddress() {
    const [name, ...query] = location.hash.slice(1).split("?");
    return { name, choices: new URLSearchParams(query.join("?")) };
}

/** @param {Place} place */
export function writeAddress({ name, choices }) {
    const query = choices.toString();
    history.replaceState(null, "", `#${name}${query && `?${query}`}`);
}
