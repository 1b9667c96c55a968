// Building blocks for every page. Strings only ever become text nodes or attribute values, never markup.

/** @typedef {Node | string | null | false | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: never) => void)>} Attributes */

/**
 * @template {Element} Made
 * @param {Made} node
 * @param {Attributes} attributes A function value becomes a listener for the event of that name.
 * @param {Child[]} children
 * @returns {Made}
 */
function populate(node, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === "function") node.addEventListener(name, /** @type {EventListener} */ (value));
        else if (value !== undefined && value !== false) node.setAttribute(name, value === true ? "" : String(value));
    }
    for (const child of children) if (child) node.append(child);
    return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function html(tag, attributes = {}, ...children) {
    return populate(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes = {}, ...children) {
    return populate(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @returns {unknown} What the program wrote into the page. */
export function pageData() {
    return JSON.parse(document.getElementById("data")?.textContent ?? "null");
}

/**
 * @param {string} path A path relative to the page's folder.
 * @returns {string} An address that cannot name another host.
 */
export function addressOf(path) {
    return "./" + path.split("/").map(encodeURIComponent).join("/");
}

/**
 * @param {number} value
 * @param {number} decimals The most decimal places to show.
 * @returns {string}
 */
export function figure(value, decimals) {
    return String(Number(value.toFixed(decimals)));
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 * @returns {number}
 */
export function clamp(value, least, most) {
    return Math.max(least, Math.min(most, value));
}

/**
 * @template Item, Key
 * @param {Item[]} items
 * @param {(item: Item) => Key} keyOf
 * @returns {Map<Key, Item[]>} The groups, in order of first appearance.
 */
export function groupBy(items, keyOf) {
    const groups = new Map();
    for (const item of items) {
        const key = keyOf(item);
        if (!groups.has(key)) groups.set(key, []);
        groups.get(key).push(item);
    }
    return groups;
}

/**
 * @param {string} title
 * @param {Child[]} children
 * @returns {HTMLElement}
 */
export function card(title, ...children) {
    return html("section", { class: "card" }, html("h3", {}, title), ...children);
}

/**
 * @param {string} label
 * @param {string} value
 * @param {Child[]} more
 * @returns {HTMLElement}
 */
export function stat(label, value, ...more) {
    return html("div", { class: "stat" }, html("small", {}, label), html("b", {}, value), ...more);
}

/**
 * @param {string[]} head
 * @param {Child[][]} rows
 * @returns {HTMLTableElement}
 */
export function table(head, rows) {
    return html("table", {},
        html("thead", {}, html("tr", {}, ...head.map((text) => html("th", {}, text)))),
        html("tbody", {}, ...rows.map((row) => html("tr", {}, ...row.map((cell) => html("td", {}, cell))))));
}

/**
 * @param {string} text
 * @returns {HTMLElement} The text, with a button that copies it. Where that is not allowed, it is left selected.
 */
export function copyable(text) {
    const code = html("code", {}, text);
    const copy = async () => {
        getSelection()?.selectAllChildren(code);
        try {
            await navigator.clipboard.writeText(text);
            announce(`Copied: ${text}`);
        } catch {
            announce(`Press Ctrl-C to copy: ${text}`);
        }
    };
    return html("div", { class: "copyable" }, code, html("button", { click: copy }, "Copy"));
}

/**
 * @param {HTMLElement} within The element whose first copyable text is copied.
 * @returns {boolean} Whether the element has any copyable text.
 */
export function pressCopy(within) {
    const button = within.querySelector(".copyable")?.querySelector("button");
    button?.click();
    return Boolean(button);
}

/** @param {string} text A message to show at the foot of the window for a few seconds. */
export function announce(text) {
    document.querySelector(".announcement")?.remove();
    const note = html("div", { class: "announcement", role: "status" }, text);
    document.body.append(note);
    setTimeout(() => note.remove(), 4000);
}

/**
 * @typedef {object} Shortcut
 * @property {string[]} keys As `KeyboardEvent.key` names them.
 * @property {string} does
 * @property {(key: string) => void} action
 * @property {string} [label] How help shows the keys, where a list of them would be long.
 */

/**
 * Listens for the shortcuts, and for "?", which lists them.
 * @param {Shortcut[]} shortcuts
 * @returns {HTMLElement} A button that lists them too.
 */
export function useShortcuts(shortcuts) {
    const rows = shortcuts.map(({ keys, does, label }) => [html("kbd", {}, label ?? keys.join(" ")), does]);
    const help = html("dialog", { click: () => help.close() }, table(["Key", "Does"], rows));
    document.body.append(help);
    document.addEventListener("keydown", (event) => {
        if (event.ctrlKey || event.metaKey || event.altKey || help.open) return;
        if (event.target instanceof HTMLElement && event.target.matches("[type=search], select")) {
            if (event.key === "Escape" || event.key === "Enter") event.target.blur();
            return;
        }
        if (event.key === "?") help.showModal();
        const shortcut = shortcuts.find(({ keys }) => keys.includes(event.key));
        if (!shortcut) return;
        event.preventDefault();
        shortcut.action(event.key);
    });
    return html("button", { click: () => help.showModal() }, "Keys ", html("kbd", {}, "?"));
}

/**
 * @param {string} title
 * @param {Child[]} children
 * @returns {HTMLElement}
 */
export function banner(title, ...children) {
    document.title = `${title} · skyproof`;
    return html("header", {}, html("span", { class: "brand" }, "skyproof"), html("h1", {}, title), ...children);
}

/**
 * Marks one of a list's rows as the one on show, and brings it into view.
 * @param {HTMLElement} list
 * @param {HTMLElement | undefined} row
 */
export function markCurrent(list, row) {
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    row?.setAttribute("aria-current", "true");
    row?.scrollIntoView({ block: "nearest" });
}
