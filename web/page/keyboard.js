// Keys by their place, their labels in the player's layout, and typing.

import { Kind } from "./events.js";

const numbered = (/** @type {string} */ stem, /** @type {Iterable<string>} */ ends) =>
    [...ends].map((end) => stem + end).join(" ");

// Each `KeyboardEvent.code` in the order of USB's numbers, which are those of `rondo::Keyboard`: from 4, and from 224.
const plainKeys = `${numbered("Key", "ABCDEFGHIJKLMNOPQRSTUVWXYZ")} ${numbered("Digit", "1234567890")}
    Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash IntlHash
    Semicolon Quote Backquote Comma Period Slash CapsLock ${numbered("F", "123456789")} F10 F11 F12
    PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown ArrowRight ArrowLeft ArrowDown ArrowUp
    NumLock NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter ${numbered("Numpad", "1234567890")}
    NumpadDecimal IntlBackslash ContextMenu`;
const modifiers = "ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight";

/** @type {Map<string, number>} */
const keyNumbers = new Map();
for (const [index, code] of plainKeys.split(/\s+/).entries()) keyNumbers.set(code, 4 + index);
for (const [index, code] of modifiers.split(" ").entries()) keyNumbers.set(code, 224 + index);

const scrolls = /^(Arrow|Page|Space$|Home$|End$)/;
// Kept in the hidden field, since a phone's keyboard reports no Backspace in an empty one.
const filler = "\u200b";

const apple = /Mac|iP/.test(navigator.platform);

/**
 * The number of one of `rondo::edit_keys`, or 0. A plain Backspace and pasting come through the hidden field.
 * @param {KeyboardEvent} event
 */
function editKeyOf(event) {
    const byWord = apple ? event.altKey : event.ctrlKey;
    const command = (event.ctrlKey || event.metaKey) && !event.altKey;
    const arrow = ["ArrowLeft", "ArrowRight"].indexOf(event.key) + 1;
    const end = ["Home", "End"].indexOf(event.key) + 1;
    const move = end ? end + 4 : arrow && arrow + (apple && command ? 4 : byWord ? 2 : 0);
    if (move) return move + (event.shiftKey ? 0x10 : 0);
    if (event.key === "Delete") return 0x7f;
    if (event.key === "Backspace") return byWord ? 0x17 : 0;
    // A layout for another script has no such letters, and keeps their places.
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
    const chord = command ? ["A", "C", "X"].indexOf(letter) : -1;
    return chord < 0 ? 0 : 0x18 + chord;
}

export class Keyboard {
    /** The keys that the game has bound. @type {Set<number>} */
    claimed = new Set();
    /** @type {Map<number, string>} */
    labels = new Map();
    /** @type {Set<number>} */
    #held = new Set();
    #canvas;
    #field;
    #report;

    /**
     * @param {HTMLCanvasElement} canvas
     * @param {HTMLInputElement} field
     * @param {import("./events.js").Report} report
     */
    constructor(canvas, field, report) {
        this.#canvas = canvas;
        this.#field = field;
        this.#report = report;
        addEventListener("keydown", (event) => this.#press(event));
        addEventListener("keyup", (event) => this.#release(event));
        addEventListener("blur", () => {
            this.letGo();
            report({ kind: Kind.blur });
        });
        addEventListener("focus", () => this.#readLayout());
        this.#readLayout();

        field.addEventListener("input", (event) => this.#type(event instanceof InputEvent && event.isComposing));
        field.addEventListener("compositionend", () => this.#type(false));
        // Some phones show their keyboard only for a focus that comes of a touch.
        canvas.addEventListener("pointerup", () => this.focus());
    }

    /** Gives the keys to the game. */
    focus() {
        (this.#field.hidden ? this.#canvas : this.#field).focus({ preventScroll: true });
    }

    /** Forgets what is held, since its release will not arrive. */
    letGo() {
        this.#held.clear();
    }

    /** @param {{ x: number, y: number, height: number }} place In CSS pixels. */
    beginText({ x, y, height }) {
        Object.assign(this.#field.style, { left: `${x}px`, top: `${y}px`, height: `${height}px` });
        if (!this.#field.hidden) return;
        this.#field.hidden = false;
        this.#field.value = filler;
        this.focus();
    }

    /**
     * A keyboard neither learns nor suggests what is typed into a password's field.
     * @param {boolean} on
     */
    setSecret(on) {
        const type = on ? "password" : "text";
        if (this.#field.type !== type) this.#field.type = type;
    }

    endText() {
        if (this.#field.hidden) return;
        this.#field.value = "";
        this.#field.hidden = true;
        this.focus();
    }

    /** @param {KeyboardEvent} event */
    #press(event) {
        const key = keyNumbers.get(event.code);
        const forPage = event.target instanceof Element && event.target.closest("#bar, #notice");
        if (key === undefined || forPage || event.isComposing) return;
        // The browser has a fullscreen of its own on this key, and the engine's would undo it.
        if (event.code === "F11" && !this.claimed.has(key)) return;

        const editKey = this.#field.hidden ? 0 : editKeyOf(event);
        if (editKey) {
            event.preventDefault();
            this.#report({ kind: Kind.editKey, code: editKey });
        }

        // Ctrl+S is the browser's, unless Ctrl is one of the game's controls too.
        const chord = [event.ctrlKey, false, event.altKey, event.metaKey].some(
            (down, index) => down && !this.claimed.has(224 + index) && !this.claimed.has(228 + index),
        );
        const edits = !this.#field.hidden && !/^(Arrow|Page|Home$|Tab$|Enter$|Escape$|F\d)/.test(event.code);
        const finds = event.key === "/" || event.key === "'"; // Firefox's search bar would take the keys
        if (!chord && !edits && (this.claimed.has(key) || scrolls.test(event.code) || finds)) event.preventDefault();

        const bare = !event.shiftKey && !event.altKey && !event.ctrlKey && !event.metaKey;
        if (bare) this.#learn(event.code, event.key);
        if (this.#held.has(key) || event.repeat) return;
        this.#held.add(key);
        this.#report({ kind: Kind.key, code: key, x: 1 });
    }

    /** @param {KeyboardEvent} event */
    #release(event) {
        // macOS reports no release of a key while Command is held.
        const keys = event.key === "Meta" ? [...this.#held] : [keyNumbers.get(event.code) ?? 0];
        for (const key of keys) {
            if (this.#held.delete(key)) this.#report({ kind: Kind.key, code: key, x: 0 });
        }
    }

    /** @param {boolean} composing */
    #type(composing) {
        const { value } = this.#field;
        const text = value.replace(filler, "");
        if (composing) return this.#report({ kind: Kind.composing, text });
        this.#report({ kind: Kind.typed, text: value === "" ? "\b" : text });
        this.#field.value = filler;
    }

    // Only some browsers tell the layout, and not in a frame. The others give it away a key at a time.
    async #readLayout() {
        const layout = await navigator.keyboard?.getLayoutMap().catch(() => undefined);
        for (const [code, letter] of layout ?? []) this.#learn(code, letter);
    }

    /**
     * @param {string} code
     * @param {string} letter
     */
    #learn(code, letter) {
        const key = keyNumbers.get(code);
        // A keyboard for another script has the Latin letters on it too, and a game's font may have no others.
        if (key === undefined || code.startsWith("Numpad") || !/^[!-\u024f]$/.test(letter)) return;
        const label = letter.toUpperCase().length === 1 ? letter.toUpperCase() : letter;
        if (this.labels.get(key) === label) return;
        this.labels.set(key, label);
        this.#report({ kind: Kind.layout });
    }
}
