// The page's side of sound: the audio context, and the port to the worklet that runs the mixer.

import { LongSounds } from "./long_sounds.js";
import { messageOf } from "./notice.js";
import { downloadFallback, SoundDecoder } from "./sound_decoder.js";

const maxStreams = 16;
// How long sounds are sent on after a gesture, while the device wakes. The gesture's own sound is among them.
const wakingMs = 300;

/** One game's mixer. */
class Mixer {
    /** @type {AudioWorkletNode | undefined} */
    node;
    /** Until there is a node. @type {[MixerMessage, Transferable[]][]} */
    #unsent = [];
    /** @type {boolean[]} */
    #busy = Array(maxStreams).fill(false);
    longSounds;

    /** @param {SoundDecoder} decoder */
    constructor(decoder) {
        this.longSounds = new LongSounds(decoder, (message, moved) => this.send(message, moved));
    }

    /** @param {AudioWorkletNode} node */
    attach(node) {
        this.node = node;
        node.port.onmessage = (/** @type {MessageEvent<number>} */ ended) => {
            this.#busy[ended.data] = false;
        };
        for (const [message, moved] of this.#unsent.splice(0)) this.send(message, moved);
    }

    /**
     * @param {MixerMessage} message
     * @param {Transferable[]} moved
     */
    send(message, moved = []) {
        if (this.node) this.node.port.postMessage(message, moved);
        else this.#unsent.push([message, moved]);
    }

    /**
     * See `audio::StreamSource::open`.
     * @param {{ id: string, frame: number, loop: boolean }} stream
     * @param {number} spare
     */
    openStream(stream, spare) {
        // A loop is asked for again on each tick, and so comes in at the place that the game has it at.
        if (stream.loop && this.longSounds.isDecoding(stream.id)) return -1;
        if (this.#busy.filter((busy) => !busy).length <= spare) return -1;
        const index = this.#busy.indexOf(false);
        this.#busy[index] = true;
        this.send({ kind: "stream", index, ...stream });
        return index;
    }
}

export class Sound {
    /** @type {Mixer | undefined} */
    mixer;
    /** @type {AudioContext | undefined} */
    #context;
    /** @type {Promise<void> | undefined} */
    #loaded;
    #wasm;
    #urlOf;
    #decoder;
    #paused = false;
    #wakingUntil = 0;

    /**
     * @param {Uint8Array<ArrayBuffer>} wasm
     * @param {(name: string) => URL} urlOf The address of another of the site's files.
     */
    constructor(wasm, urlOf) {
        this.#wasm = wasm;
        this.#urlOf = urlOf;
        this.#decoder = new SoundDecoder(urlOf);
        for (const type of ["keydown", "pointerdown", "pointerup", "touchend"]) {
            addEventListener(type, () => this.wake(), { capture: true });
        }
    }

    #openContext() {
        // Left to itself, Safari takes Web Audio for "ambient" sound, which an iPhone's silent switch mutes.
        if (navigator.audioSession) navigator.audioSession.type = "playback";
        const context = new AudioContext();
        // A call or an alarm makes it "interrupted". After that it may run again, or be left "suspended".
        context.addEventListener("statechange", () => context.state === "suspended" && this.wake());
        if (this.#paused) context.suspend().catch(() => {});
        return context;
    }

    async openMixer() {
        const mixer = new Mixer(this.#decoder);
        this.mixer = mixer;
        const giveUp = (/** @type {string} */ why) => {
            console.warn(`warning: there will be no sound (${why})`);
            if (this.mixer === mixer) this.mixer = undefined;
        };
        try {
            if (!isSecureContext) throw new Error("it needs https or localhost");
            this.#context ??= this.#openContext();
            this.#loaded ??= this.#context.audioWorklet.addModule(new URL("worklet.js", import.meta.url));
            // Safari has had WebGL 2 since 15, and wasm SIMD only since 16.4.
            if (!WebAssembly.validate(this.#wasm))
                this.#wasm = await downloadFallback(this.#urlOf("fallback/mixer.wasm"));
            await this.#loaded;
            const options = { numberOfInputs: 0, outputChannelCount: [2], processorOptions: this.#wasm };
            const node = new AudioWorkletNode(this.#context, "mixer", options);
            node.onprocessorerror = () => giveUp("the mixer has stopped");
            node.connect(this.#context.destination);
            mixer.attach(node);
        } catch (error) {
            giveUp(messageOf(error));
        }
    }

    closeMixer() {
        this.mixer?.send({ kind: "close" });
        this.mixer = undefined;
    }

    get audible() {
        const awake = this.#context?.state === "running" || performance.now() < this.#wakingUntil;
        return awake && this.mixer?.node !== undefined;
    }

    /** Starts the device, if the player has by now done something that lets a page make sound. */
    wake() {
        if (this.#paused || !this.#context || this.#context.state === "running") return;
        if (navigator.userActivation?.hasBeenActive === false) return;
        this.#wakingUntil = performance.now() + wakingMs;
        // It is refused while an interruption lasts, and what was sent meanwhile would be heard long after its time.
        this.#context.resume().catch(() => {
            this.#wakingUntil = 0;
        });
    }

    /** @param {boolean} paused */
    setPaused(paused) {
        if (this.#paused === paused) return;
        this.#paused = paused;
        // Not `wake`, since the state may not have changed yet.
        (paused ? this.#context?.suspend() : this.#context?.resume())?.catch(() => {});
    }
}
