// Decodes Ogg Vorbis: by the browser where it can, and else by libvorbis, which is only then downloaded.

// As `StreamFrame::headroom` has it.
const fullScale = 32768 / 2;
const framesAtOnce = 1 << 18;

/** @param {URL} url Of a file that only some browsers need. */
export async function downloadFallback(url) {
    const response = await fetch(url, { mode: "same-origin" });
    if (!response.ok) throw new Error(`the host answered ${response.status} for ${url.pathname}`);
    return new Uint8Array(await response.arrayBuffer());
}

/**
 * @param {Uint8Array} ogg
 * @param {SoundShape} shape
 */
async function byBrowser(ogg, shape) {
    const decoded = await new OfflineAudioContext(1, 1, shape.rate).decodeAudioData(ogg.slice().buffer);
    // Chromium gives 128 frames too few of a file whose sound fits on one page.
    if (decoded.length < shape.frames) throw new Error("a loop would have a gap");
    const sides = [decoded.getChannelData(0), decoded.getChannelData(decoded.numberOfChannels - 1)];
    const samples = new Int16Array(2 * shape.frames);
    for (let first = 0; first < shape.frames; first += framesAtOnce) {
        const end = Math.min(first + framesAtOnce, shape.frames);
        for (const [side, plane] of sides.entries()) {
            for (let frame = first; frame < end; ++frame) {
                samples[2 * frame + side] = Math.max(-32768, Math.min(32767, Math.round(plane[frame] * fullScale)));
            }
        }
        await new Promise((resolve) => setTimeout(resolve)); // lets a frame in
    }
    return samples;
}

export class SoundDecoder {
    /** @type {Uint8Array | undefined} */
    #wasm;
    #urlOf;

    /** @param {(name: string) => URL} urlOf */
    constructor(urlOf) {
        this.#urlOf = urlOf;
    }

    /**
     * Interleaved stereo, at the sound's own rate and length, so that a loop wraps on the exact frame.
     * @param {Uint8Array} ogg
     * @param {SoundShape} shape
     */
    decode(ogg, shape) {
        // Safari before 18.4 has no Ogg, and any browser may refuse a rate outside 8 to 96 kHz.
        return byBrowser(ogg, shape).catch(() => this.#byLibvorbis(ogg, shape));
    }

    /**
     * @param {Uint8Array} ogg
     * @param {SoundShape} shape
     * @returns {Promise<Int16Array>}
     */
    async #byLibvorbis(ogg, { frames }) {
        this.#wasm ??= await downloadFallback(this.#urlOf("fallback/vorbis.wasm"));
        /** @type {VorbisJob} */
        const job = { ogg, wasm: this.#wasm, frames, fullScale };
        const worker = new Worker(this.#urlOf("fallback/vorbis.js"));
        return new Promise((resolve, reject) => {
            worker.onmessage = ({ data }) => (typeof data === "string" ? reject(new Error(data)) : resolve(data));
            worker.onerror = () => reject(new Error("its decoder could not be downloaded"));
            worker.postMessage(job);
        }).finally(() => worker.terminate());
    }
}
