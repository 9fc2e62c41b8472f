// Splits the locals of a wasm function into live ranges: the writes and reads that must keep to one local.

import { op } from "./wasm_binary.js";

/** @typedef {import("./wasm_binary.js").Instruction} Instruction */

/**
 * @typedef {object} LiveRange
 * @property {number} local
 * @property {number[]} uses The instructions that read or write it.
 * @property {number[]} points Those after which it is live, or that write it. Two ranges that share one interfere.
 */

/** The point before the first instruction, at which each local has its argument or zero. */
export const entry = -1;

const neverGoOn = new Set([op.unreachable, op.else, op.br, op.brTable, op.return]);

/** For each instruction, those that can run just before it. */
function predecessors(/** @type {Instruction[]} */ instructions) {
    const before = instructions.map((_, at) => (neverGoOn.has(instructions[at - 1]?.code) ? [] : [at - 1]));
    const open = [{ code: op.block, start: entry, exits: /** @type {number[]} */ ([]) }];
    for (const [at, { code, numbers }] of instructions.entries()) {
        const inner = open[open.length - 1];
        if (code === op.block || code === op.loop || code === op.if) {
            open.push({ code, start: at, exits: [] });
        } else if (code === op.br || code === op.brIf || code === op.brTable) {
            for (const depth of new Set(numbers)) {
                const target = open[open.length - 1 - depth];
                (target.code === op.loop ? before[target.start] : target.exits).push(at);
            }
        } else if (code === op.else) {
            before[at + 1].push(inner.start);
            inner.exits.push(at);
            inner.code = op.else;
        } else if (code === op.end) {
            before[at] = before[at].concat(inner.exits, inner.code === op.if ? [inner.start] : []);
            open.pop();
        }
    }
    return before;
}

/**
 * Walks back from each read of one local to the writes that reach it. Walks that meet are of one range.
 * @param {number} local
 * @param {{ reads: number[], writes: Set<number> }} uses
 * @param {number[][]} before
 */
function rangesOfLocal(local, { reads, writes }, before) {
    /** @type {Map<number, number>} For each point, the read whose walk came there first. */
    const reachedBy = new Map();
    /** @type {Map<number, number>} A union-find of reads. */
    const parents = new Map();
    const root = (/** @type {number} */ read) => {
        let found = read;
        for (let up = parents.get(found); up !== undefined; up = parents.get(found)) found = up;
        return found;
    };
    for (const read of reads) {
        const walk = [...before[read]];
        for (const point of walk) {
            const other = reachedBy.get(point);
            if (other === undefined) {
                reachedBy.set(point, read);
                if (point !== entry && !writes.has(point)) walk.push(...before[point]);
            } else if (root(other) !== root(read)) {
                parents.set(root(read), root(other));
            }
        }
    }

    /** @type {Map<number, LiveRange>} */
    const ranges = new Map();
    const rangeOf = (/** @type {number} */ use) => {
        const range = ranges.get(root(use)) ?? { local, uses: [], points: [] };
        ranges.set(root(use), range);
        return range;
    };
    // A write that nothing reads is a range by itself.
    for (const write of writes) if (!reachedBy.has(write)) reachedBy.set(write, write);
    for (const read of reads) rangeOf(read).uses.push(read);
    for (const [point, use] of reachedBy) {
        rangeOf(use).points.push(point);
        if (writes.has(point)) rangeOf(use).uses.push(point);
    }
    return [...ranges.values()];
}

/** @param {Instruction[]} instructions */
export function liveRanges(instructions) {
    /** @type {Map<number, { reads: number[], writes: Set<number> }>} */
    const locals = new Map();
    for (const [at, { code, numbers }] of instructions.entries()) {
        if (code !== op.localGet && code !== op.localSet && code !== op.localTee) continue;
        const uses = locals.get(numbers[0]) ?? { reads: [], writes: new Set() };
        locals.set(numbers[0], uses);
        if (code === op.localGet) uses.reads.push(at);
        else uses.writes.add(at);
    }
    const before = predecessors(instructions);
    return [...locals].flatMap(([local, uses]) => rangesOfLocal(local, uses, before));
}
