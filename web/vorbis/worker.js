// A worker that decodes one Ogg Vorbis file with libvorbis. A site has it as fallback/vorbis.js, behind the script with
// which ogv.js wraps that library. The cooker has checked the file, and the pak its checksum.

/**
 * The pages of the file's Vorbis stream, each with the packets that end on it. RFC 3533 gives the layout.
 * @param {Uint8Array} ogg
 */
function* pagesOf(ogg) {
    const view = new DataView(ogg.buffer, ogg.byteOffset, ogg.length);
    const startsWith = (/** @type {number} */ at, /** @type {string} */ text) =>
        String.fromCharCode(...ogg.subarray(at, at + text.length)) === text;
    /** @type {number | undefined} */
    let serial;
    /** @type {number[]} */
    let unfinished = [];
    for (let at = 0; at + 27 <= ogg.length; ) {
        // Taggers leave bytes between pages and after them.
        if (!startsWith(at, "OggS\0")) {
            ++at;
            continue;
        }
        const head = at;
        const sizes = ogg.subarray(head + 27, head + 27 + ogg[head + 26]);
        at += 27 + sizes.length;
        if (startsWith(at, "\x01vorbis")) serial ??= view.getUint32(head + 14);
        const ours = view.getUint32(head + 14) === serial;
        const packets = [];
        for (const size of sizes) {
            if (ours) unfinished.push(...ogg.subarray(at, at + size));
            at += size;
            if (!ours || size === 255) continue;
            packets.push(new Uint8Array(unfinished).buffer);
            unfinished = [];
        }
        yield { packets, granule: Number(view.getBigInt64(head + 6, true)), last: (ogg[head + 5] & 4) !== 0 };
    }
}

/**
 * Gives each stretch of the sound to `take`, in order. The last may run past its end.
 * @param {Uint8Array} ogg
 * @param {Uint8Array} wasmBinary
 * @param {(planes: Float32Array[]) => void} take
 */
async function decodeVorbis(ogg, wasmBinary, take) {
    const codec = await OGVDecoderAudioVorbisW({ wasmBinary });
    const check = (/** @type {number} */ good) => {
        if (!good) throw new Error("it is damaged");
    };
    codec.init(() => {});
    let headers = 3;
    let begun = false;
    for (const { packets, granule, last } of pagesOf(ogg)) {
        /** @type {Float32Array[][]} */
        const blocks = [];
        for (const packet of packets) {
            if (headers-- > 0) codec.processHeader(packet, check);
            // As in libvorbisfile, a packet that holds no sound is passed over.
            else
                codec.processAudio(
                    packet,
                    (good) => good && codec.audioBuffer.length && blocks.push(codec.audioBuffer),
                );
        }
        // A first page that holds more frames than it counts begins before the sound does, as in a file that was cut.
        const frames = blocks.reduce((sum, planes) => sum + planes[0].length, 0);
        let early = begun || last ? 0 : Math.max(frames - granule, 0);
        begun ||= frames > 0;
        for (const planes of blocks) {
            take(planes.map((plane) => plane.subarray(early)));
            early = Math.max(early - planes[0].length, 0);
        }
    }
}

self.onmessage = async (/** @type {MessageEvent<VorbisJob>} */ { data: { ogg, wasm, frames, fullScale } }) => {
    try {
        const samples = new Int16Array(2 * frames);
        const stored = (/** @type {number} */ sample) =>
            Math.max(-32768, Math.min(32767, Math.round(sample * fullScale)));
        let at = 0;
        await decodeVorbis(ogg, wasm, ([left, right = left]) => {
            for (let frame = 0; frame < left.length && at < samples.length; ++frame) {
                samples[at++] = stored(left[frame]);
                samples[at++] = stored(right[frame]);
            }
        });
        if (at < samples.length) throw new Error("it is cut short");
        postMessage(samples, { transfer: [samples.buffer] });
    } catch (error) {
        postMessage(error instanceof Error ? error.message : String(error));
    }
};
