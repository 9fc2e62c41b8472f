// What covers the game: the loading bar, or a message. Words only ever go in as text.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function element(id, type) {
    const found = document.getElementById(id);
    if (!(found instanceof type)) throw new Error(`index.html has no #${id}; take the page that the build makes`);
    return found;
}

/** @param {unknown} error */
export function messageOf(error) {
    return error instanceof Error ? error.message || error.name : String(error);
}

const notice = element("notice", HTMLElement);
const words = element("words", HTMLElement);
const progress = element("progress", HTMLProgressElement);
const button = element("act", HTMLButtonElement);

/**
 * @param {string} text
 * @param {{ label: string, act: () => void }} [offer]
 */
export function showNotice(text, offer) {
    words.textContent = text;
    button.textContent = offer?.label ?? "";
    button.onclick = offer?.act ?? null;
    button.hidden = !offer;
    progress.hidden = true;
    notice.hidden = false;
}

/** @param {number} part From 0 to 1. */
export function showProgress(part) {
    progress.value = part;
}

export function hideNotice() {
    notice.hidden = true;
}
