// The Audio Session API, which Safari has.
interface Navigator {
    readonly audioSession?: { type: string };
}

/** What vorbis/worker.js is asked. It answers with interleaved stereo, or with why it cannot. */
interface VorbisJob {
    ogg: Uint8Array;
    wasm: Uint8Array;
    frames: number;
    fullScale: number;
}

/** ogv.js's wrapper of libvorbis. Each call has called back by the time it returns. */
declare function OGVDecoderAudioVorbisW(settings: { wasmBinary: Uint8Array }): Promise<{
    /** A plane for each channel, of the last packet. */
    audioBuffer: Float32Array[];
    init(done: () => void): void;
    processHeader(packet: ArrayBufferLike, done: (good: number) => void): void;
    processAudio(packet: ArrayBufferLike, done: (good: number) => void): void;
}>;
