// Numbers the locals of a wasm function so that the same code is the same bytes in every function, for gzip to find.
// Binaryen numbers them to be few, so the frame pointer and each temporary are elsewhere in each. The instructions
// stay as they are, and a browser's optimising compiler makes the same machine code of either.

import { entry, liveRanges } from "./live_ranges.js";
import { leb128, op, Reader, readInstructions } from "./wasm_binary.js";

/** @typedef {import("./live_ranges.js").LiveRange} LiveRange */
/** @typedef {import("./wasm_binary.js").Instruction} Instruction */

const [i32, i64, f32, f64] = [0x7f, 0x7e, 0x7d, 0x7c];
/** Where the locals of each type begin, if the parameters leave room. Those that are passed over cost no bytes. */
const firstOfType = new Map([
    [i32, 4],
    [i64, 11],
    [f32, 16],
    [f64, 16],
]);
const framePointer = 6;

/**
 * Colours the ranges greedily, the busiest first, so that a short temporary nearly always has its type's first local.
 * @param {Instruction[]} instructions
 * @param {number[]} oldTypes Of each local, the parameters first.
 * @param {number} parameters
 */
function allocate(instructions, oldTypes, parameters) {
    /** @type {(number | undefined)[]} */
    const types = oldTypes.slice(0, parameters);
    /** @type {Set<number>[]} For each new local, the points at which it is in use. */
    const taken = [];
    /** @type {Map<number, number>} The new local of each instruction that has one. */
    const locals = new Map();
    const place = (/** @type {LiveRange} */ range, /** @type {number} */ first) => {
        const type = oldTypes[range.local];
        const fits = (/** @type {number} */ local) =>
            (types[local] ?? type) === type && !range.points.some((point) => taken[local]?.has(point));
        let local = Math.max(first, parameters);
        while (!fits(local)) local++;
        types[local] = type;
        taken[local] ??= new Set();
        for (const point of range.points) taken[local].add(point);
        for (const use of range.uses) locals.set(use, local);
    };

    // A prologue is global.get, i32.const, i32.sub and local.tee. To take other code for one would only cost bytes.
    const prologueEnd = instructions.findIndex(({ code }) => code === op.globalGet) + 3;
    const isFrame = (/** @type {LiveRange} */ range) => prologueEnd >= 3 && range.uses.includes(prologueEnd);
    const density = (/** @type {LiveRange} */ range) => range.uses.length / (range.points.length + 1);
    const movable = liveRanges(instructions).filter(
        ({ local, points }) => local >= parameters || !points.includes(entry),
    );
    movable.sort((a, b) => oldTypes[b.local] - oldTypes[a.local] || density(b) - density(a));
    for (const range of movable) if (isFrame(range)) place(range, framePointer);
    for (const range of movable) if (!isFrame(range)) place(range, firstOfType.get(oldTypes[range.local]) ?? 0);
    return { types: types.slice(parameters), locals };
}

/** Declares locals in as few runs as can be. One that is unused has no type, and takes that of the next. */
function declarations(/** @type {(number | undefined)[]} */ types) {
    /** @type {{ count: number, type: number }[]} */
    const runs = [];
    for (let at = types.length - 1; at >= 0; at--) {
        const type = types[at] ?? runs[0].type;
        if (type === runs[0]?.type) runs[0].count++;
        else runs.unshift({ count: 1, type });
    }
    return leb128(runs.length).concat(runs.flatMap(({ count, type }) => [...leb128(count), type]));
}

/**
 * A body that does the same. It is the same one if it has what `readInstructions` does not know.
 * @param {{ body: Buffer, parameters: number[] }} source
 */
export function numberLocals({ body, parameters }) {
    const reader = new Reader(body);
    const oldTypes = parameters.concat(...reader.list(() => Array(reader.number()).fill(reader.byte())));
    const instructions = oldTypes.every((type) => firstOfType.has(type)) && readInstructions(reader);
    if (!instructions) return body;

    const { types, locals } = allocate(instructions, oldTypes, parameters.length);
    const out = declarations(types);
    for (const [at, { code, numbers, bytes }] of instructions.entries()) {
        const local = locals.get(at);
        if (local !== undefined) {
            out.push(code, ...leb128(local));
        } else if (code === op.i64Load || code === op.i64Store) {
            // Most of these copy two words, and hint at the alignment of one. A lesser hint is always true.
            out.push(code, Math.min(numbers[0], 2), ...leb128(numbers[1]));
        } else {
            for (const byte of bytes) out.push(byte);
        }
    }
    return Buffer.from(out);
}
