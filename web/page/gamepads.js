// Gamepads, which a browser does not report, and has to be asked about.

import { Kind } from "./events.js";
import { UnmappedPad } from "./unmapped_pad.js";

// The `rondo::Gamepad` of each button of the standard mapping, and of the first half of the first axis.
const controlOfButton = [0, 1, 2, 3, 9, 10, 15, 16, 4, 6, 7, 8, 11, 12, 13, 14, 5];
const firstAxisControl = 17;

function connected() {
    try {
        return navigator.getGamepads().flatMap((pad) => (pad ? [pad] : []));
    } catch {
        return []; // a frame may not be allowed any
    }
}

export class Gamepads {
    /** The last value of each control, by the pad's index. @type {Map<number, number[]>} */
    #known = new Map();
    /** By index too. @type {Map<number, UnmappedPad>} */
    #unmapped = new Map();

    /** The pads that give input, with their controls in the standard order. */
    #read() {
        const before = this.#unmapped;
        this.#unmapped = new Map();
        const pads = connected().map((pad) => {
            if (pad.mapping === "standard") return pad;
            const unmapped = before.get(pad.index) ?? new UnmappedPad();
            this.#unmapped.set(pad.index, unmapped);
            return unmapped.read(pad, performance.now());
        });
        return pads.filter((pad) => pad !== undefined);
    }

    /**
     * Reports what has changed.
     * @param {import("./events.js").Report} report
     */
    poll(report) {
        const pads = this.#read();
        for (const device of this.#known.keys()) {
            if (pads.some((pad) => pad.index === device)) continue;
            this.#known.delete(device);
            report({ kind: Kind.padPlugged, code: 0, device });
        }
        for (const pad of pads) {
            const device = pad.index;
            const values = this.#known.get(device) ?? [];
            if (!this.#known.has(device)) report({ kind: Kind.padPlugged, code: 1, device });
            this.#known.set(device, values);

            const move = (/** @type {number} */ code, /** @type {number} */ x) => {
                if ((values[code] ?? 0) !== x) report({ kind: Kind.padControl, code, device, x });
                values[code] = x;
            };
            for (const [button, code] of controlOfButton.entries()) move(code, pad.buttons[button]?.value ?? 0);
            for (const [axis, value] of pad.axes.slice(0, 4).entries()) {
                // The half that lets go comes first, so that the two are never both pushed.
                const negative = firstAxisControl + 2 * axis;
                move(value < 0 ? negative + 1 : negative, 0);
                move(value < 0 ? negative : negative + 1, Math.min(Math.abs(value), 1));
            }
        }
    }
}

/**
 * @param {number} index
 * @param {number} strength From 0 to 1.
 * @param {number} seconds
 */
export function rumble(index, strength, seconds) {
    const duration = Math.min(Math.max(seconds, 0), 5) * 1000; // browsers refuse more
    const motors = connected().find((pad) => pad.index === index)?.vibrationActuator;
    motors?.playEffect("dual-rumble", { duration, strongMagnitude: strength, weakMagnitude: strength }).catch(() => {});
}
