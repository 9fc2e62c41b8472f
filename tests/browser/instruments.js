/** Runs in each page before its own scripts: paces its frames, and listens to what goes to the speakers. */
export function installInstruments() {
    globalThis.instruments = { step: 0, peaks: [0, 0], contexts: [] };

    const request = requestAnimationFrame;
    let real = 0;
    let shown = 0;
    globalThis.requestAnimationFrame = (callback) =>
        request((time) => {
            if (time !== real) shown += instruments.step || time - real;
            real = time;
            callback(shown);
        });

    const Node = globalThis.AudioWorkletNode;
    globalThis.AudioWorkletNode = class extends Node {
        /** @param {ConstructorParameters<typeof Node>} parts */
        constructor(...parts) {
            super(...parts);
            instruments.contexts.push(this.context);
            const splitter = this.connect(new ChannelSplitterNode(this.context, { numberOfOutputs: 2 }));
            for (const side of [0, 1]) {
                // It holds the last 0.7 s, so nothing passes between two looks.
                const analyser = new AnalyserNode(this.context, { fftSize: 32768 });
                const samples = new Float32Array(analyser.fftSize);
                splitter.connect(analyser, side);
                setInterval(() => {
                    analyser.getFloatTimeDomainData(samples);
                    instruments.peaks[side] = samples.reduce(
                        (a, b) => Math.max(a, Math.abs(b)),
                        instruments.peaks[side],
                    );
                }, 100);
            }
        }
    };
}
