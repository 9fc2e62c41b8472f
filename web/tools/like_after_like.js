// Orders the functions of a wasm file so that like ones are side by side. gzip sees only 32 KB back, and the linker's
// order scatters the instances of a template.

/** Functions are alike if they share runs of this many bytes. */
const runLength = 5;
/** A run that more functions than this have says nothing about any of them. */
const commonRun = 150;
/** The next function is compared with about this many bytes before it. */
const recentBytes = 28_000;
/** The linker puts the most called first. About this many follow the imports closely enough to have a one-byte index. */
const mostCalled = 24;

/**
 * Takes again and again the function that has the largest share of its runs in common with those just taken.
 * @param {Buffer[]} bodies
 */
export function likeAfterLike(bodies) {
    /** @type {Map<number, { owners: number[], recent: number }>} */
    const runs = new Map();
    const runsOf = bodies.map((body, index) => {
        const keys = new Set(Array.from(body.subarray(runLength - 1), (_, at) => body.readUIntLE(at, runLength)));
        return Array.from(keys, (key) => {
            const run = runs.get(key) ?? { owners: [], recent: 0 };
            runs.set(key, run);
            run.owners.push(index);
            return run;
        });
    });

    const shared = new Int32Array(bodies.length);
    let size = 0;
    const countAsRecent = (/** @type {number} */ index, /** @type {1 | -1} */ change) => {
        size += change * bodies[index].length;
        for (const run of runsOf[index]) {
            const gain = Math.sign(run.recent + change) - Math.sign(run.recent);
            run.recent += change;
            if (gain && run.owners.length <= commonRun) for (const owner of run.owners) shared[owner] += gain;
        }
    };
    const likeness = (/** @type {number} */ index) => shared[index] / (runsOf[index].length + 8);

    const left = [...bodies.keys()];
    const order = left.splice(0, mostCalled);
    for (let oldest = order.length; left.length > 0; ) {
        const best = left.reduce((a, b) => (likeness(b) > likeness(a) ? b : a));
        order.push(...left.splice(left.indexOf(best), 1));
        countAsRecent(best, 1);
        while (size > recentBytes && oldest < order.length - 1) countAsRecent(order[oldest++], -1);
    }
    return order;
}
