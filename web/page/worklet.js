// Runs mixer.wasm on the audio thread, and keeps its streams full. audio/web/worklet.cpp has the other half.

// More than a block takes of a file of 192 kHz at pitch 2, on a device of 8 kHz.
const framesAtOnce = 8192;

/** @typedef {{ shape: SoundShape, samples: Int16Array }} LongSound */
/** @typedef {{ id: string, sound?: LongSound, frame: number, loop: boolean, ended?: boolean }} Feed */

class MixerProcessor extends AudioWorkletProcessor {
    /** @type {Map<string, LongSound>} */
    #sounds = new Map();
    /** By the index of their streams. @type {Map<number, Feed>} */
    #feeds = new Map();
    #heap = new Float32Array();
    #open = true;
    #wasm;
    #mixer;

    /** @param {AudioWorkletNodeOptions} options */
    constructor(options) {
        super();
        const module = new WebAssembly.Module(options.processorOptions);
        // It imports only the news that its memory has grown, and ways to print a failed assertion.
        /** @type {WebAssembly.Imports} */
        const imports = {};
        for (const { module: from, name } of WebAssembly.Module.imports(module)) {
            const answer = () => {
                if (!name.includes("memory_growth")) throw new Error(`the mixer called ${name}`);
            };
            imports[from] = { ...imports[from], [name]: answer };
        }
        const { exports } = new WebAssembly.Instance(module, imports);
        this.#wasm = /** @type {MixerModule} */ (/** @type {unknown} */ (exports));
        this.#wasm._initialize();
        this.#mixer = this.#wasm.mixer_open();
        this.port.onmessage = (event) => this.#take(event.data);
    }

    /** @param {number} size */
    #reserve(size) {
        const at = this.#wasm.mixer_reserve(this.#mixer, size);
        return new Uint8Array(this.#wasm.memory.buffer, at, size);
    }

    /** @param {MixerMessage} message */
    #take(message) {
        switch (message.kind) {
            case "commands":
                this.#reserve(message.bytes.length).set(message.bytes);
                this.#wasm.mixer_take_commands(this.#mixer);
                break;
            case "clips":
                this.#reserve(message.bytes.length).set(message.bytes);
                this.#wasm.mixer_take_clips(this.#mixer);
                break;
            case "sound":
                this.#sounds.set(message.id, message);
                for (const feed of this.#feeds.values()) feed.sound ??= this.#sounds.get(feed.id);
                break;
            case "forget":
                this.#sounds.delete(message.id);
                break;
            case "stream":
                this.#wasm.mixer_open_stream(this.#mixer, message.index);
                this.#feeds.set(message.index, { ...message, sound: this.#sounds.get(message.id) });
                break;
            case "close":
                this.#open = false;
                break;
        }
    }

    /**
     * Gives a stream its next frames, round its loop. Its voice waits for a sound that is still being decoded.
     * @param {number} index
     * @param {Feed} feed
     */
    #refill(index, feed) {
        const room = this.#wasm.mixer_stream_room(this.#mixer, index);
        if (room < 0) {
            this.#feeds.delete(index);
            this.port.postMessage(index);
        }
        if (room < framesAtOnce || !feed.sound || feed.ended) return;

        const { shape, samples } = feed.sound;
        const loop = feed.loop && samples.length > 0;
        const end = loop ? shape.loopEnd : samples.length / 2;
        const count = loop ? framesAtOnce : Math.max(0, Math.min(framesAtOnce, end - feed.frame));
        const { buffer, byteOffset } = this.#reserve(4 * count);
        const out = new Int16Array(buffer, byteOffset, 2 * count);
        for (let at = 0; at < out.length; at += 2, ++feed.frame) {
            if (feed.frame === end) feed.frame = shape.loopStart;
            out[at] = samples[2 * feed.frame];
            out[at + 1] = samples[2 * feed.frame + 1];
        }
        feed.ended = count < framesAtOnce;
        this.#wasm.mixer_take_frames(this.#mixer, index, feed.ended);
    }

    /**
     * @param {Float32Array[][]} _inputs
     * @param {Float32Array[][]} outputs
     */
    process(_inputs, [[left, right]]) {
        for (const [index, feed] of this.#feeds) this.#refill(index, feed);
        const first = this.#wasm.mixer_render(this.#mixer, left.length, sampleRate) / 4;
        if (this.#heap.length === 0) this.#heap = new Float32Array(this.#wasm.memory.buffer); // it has grown
        for (let frame = 0; frame < left.length; ++frame) {
            left[frame] = this.#heap[first + 2 * frame];
            right[frame] = this.#heap[first + 2 * frame + 1];
        }
        return this.#open;
    }
}

registerProcessor("mixer", MixerProcessor);
