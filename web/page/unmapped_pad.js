// A device for which the browser has no standard mapping. It numbers its axes and buttons as it likes, and a trigger, a
// pedal or a switch may rest far from zero. So each control is passed on only once it has behaved as a gamepad's does.

const centre = 0.2;
/** Longer than a trigger or a pedal takes to pass through the centre. */
const restMilliseconds = 300;

class Axis {
    /** Whether it has come to rest at the centre, as a stick does. */
    isStick = false;
    #centredSince = Infinity;
    #mustMove;

    /** @param {boolean} mustMove Before its rest counts. Browsers give 0 for a trigger until it is first pulled. */
    constructor(mustMove) {
        this.#mustMove = mustMove;
    }

    /**
     * @param {number} value
     * @param {number} now In milliseconds.
     */
    watch(value, now) {
        if (Math.abs(value) > centre) {
            this.#mustMove = false;
            this.#centredSince = Infinity;
        } else if (!this.#mustMove) {
            this.#centredSince = Math.min(this.#centredSince, now);
            this.isStick ||= now - this.#centredSince >= restMilliseconds;
        }
    }
}

export class UnmappedPad {
    // The first two axes are a stick on nearly every gamepad. Of the next two, one is often a trigger.
    #axes = [new Axis(false), new Axis(false), new Axis(true), new Axis(true)];
    /** The buttons that have been seen up. @type {Set<number>} */
    #released = new Set();
    #used = false;

    /**
     * Its controls, taken to be in the standard order. Nothing until one of them has been used, so that pedals do not take a
     * player's place.
     * @param {Gamepad} pad
     * @param {number} now In milliseconds.
     */
    read(pad, now) {
        for (const [index, axis] of this.#axes.entries()) axis.watch(pad.axes[index] ?? 0, now);
        const axes = this.#axes.map((axis, index) =>
            axis.isStick && this.#axes[index ^ 1].isStick ? (pad.axes[index] ?? 0) : 0,
        );
        const buttons = pad.buttons.map(({ value }, index) => {
            if (value === 0) this.#released.add(index);
            return { value: this.#released.has(index) ? value : 0 };
        });
        this.#used ||= axes.some((value) => Math.abs(value) > 0.5) || buttons.some(({ value }) => value > 0.5);
        return this.#used ? { index: pad.index, axes, buttons } : undefined;
    }
}
