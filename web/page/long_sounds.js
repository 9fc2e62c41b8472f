// Music and other long sounds. The browser's own decoder reads each whole, and the worklet streams it from there.

import { messageOf } from "./notice.js";

// Bytes of samples to keep: nine minutes of stereo. A sound that is playing is kept whatever this says.
const budget = 100 << 20;
const framesAtOnce = 1 << 18;

/**
 * Interleaved stereo, at the sound's own rate and length, so that a loop wraps on the exact frame.
 * @param {ArrayBuffer} ogg
 * @param {SoundShape} shape
 */
async function decode(ogg, shape) {
    const decoded = await new OfflineAudioContext(1, 1, shape.rate).decodeAudioData(ogg);
    const sides = [decoded.getChannelData(0), decoded.getChannelData(decoded.numberOfChannels - 1)];
    const frames = Math.min(shape.frames, decoded.length);
    const samples = new Int16Array(2 * shape.frames);
    for (let first = 0; first < frames; first += framesAtOnce) {
        const end = Math.min(first + framesAtOnce, frames);
        for (const [side, plane] of sides.entries()) {
            for (let frame = first; frame < end; ++frame) {
                samples[2 * frame + side] = Math.max(-32768, Math.min(32767, Math.round(plane[frame] * 32768)));
            }
        }
        await new Promise((resolve) => setTimeout(resolve)); // lets a frame in
    }
    return samples;
}

export class LongSounds {
    /** The longest unused first. @type {Map<string, { bytes: number, sent: boolean }>} */
    #known = new Map();
    // One at a time, since the decoder takes twice the memory that is kept.
    #queue = Promise.resolve();
    #send;

    /** @param {(message: MixerMessage, moved?: Transferable[]) => void} send */
    constructor(send) {
        this.#send = send;
    }

    #spent() {
        return [...this.#known.values()].reduce((sum, sound) => sum + sound.bytes, 0);
    }

    /**
     * Decodes a sound unless that has been done: if it is `needed`, or else if there is room.
     * @param {{ id: string, name: string, shape: SoundShape, ogg: Uint8Array<ArrayBuffer> }} sound `ogg` is borrowed.
     * @param {boolean} needed
     */
    want({ id, name, shape, ogg }, needed) {
        const known = this.#known.get(id);
        const entry = known ?? { bytes: 4 * shape.frames, sent: false };
        if (!needed && (known || this.#spent() + entry.bytes > budget)) return;
        this.#known.delete(id);
        this.#known.set(id, entry);
        if (known) return;

        for (const [old, { sent }] of this.#known) {
            if (!sent || this.#spent() <= budget) continue;
            this.#known.delete(old);
            this.#send({ kind: "forget", id: old });
        }
        const { buffer } = ogg.slice();
        this.#queue = this.#queue.then(async () => {
            const samples = await decode(buffer, shape).catch((error) => {
                console.warn(
                    `warning: the sound '${name}' cannot be decoded (${messageOf(error)}); update the browser`,
                );
                return new Int16Array();
            });
            entry.sent = true;
            this.#send({ kind: "sound", id, shape, samples }, [samples.buffer]);
        });
    }
}
