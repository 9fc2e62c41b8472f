// Reads and writes as much of the WebAssembly binary format as it takes to rewrite a module's functions.

const [typeSection, functionSection, codeSection] = [1, 3, 10];

export class Reader {
    /** @param {Buffer} bytes */
    constructor(bytes, at = 0) {
        this.bytes = bytes;
        this.at = at;
    }

    get ended() {
        return this.at >= this.bytes.length;
    }

    byte() {
        return this.bytes[this.at++];
    }

    /** An unsigned LEB128. It passes over a signed one too. */
    number() {
        let value = 0;
        for (let shift = 0; ; shift += 7) {
            const byte = this.byte();
            value += (byte & 127) * 2 ** shift;
            if (!(byte & 128)) return value;
        }
    }

    /** Bytes that follow their count. */
    sized() {
        const size = this.number();
        this.at += size;
        return this.bytes.subarray(this.at - size, this.at);
    }

    /**
     * @template T
     * @param {() => T} item
     */
    list(item) {
        return Array.from({ length: this.number() }, item);
    }
}

/**
 * @param {number} value
 * @returns {number[]}
 */
export const leb128 = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...leb128(value >> 7)]);

/** The parts, after the count of their bytes. */
export function sized(/** @type {(Uint8Array | number[])[]} */ parts) {
    const bytes = Buffer.concat(parts.map((part) => Buffer.from(part)));
    return Buffer.concat([Buffer.from(leb128(bytes.length)), bytes]);
}

/**
 * @param {Buffer} wasm
 * @param {number} id
 */
function section(wasm, id) {
    const afterVersion = 8;
    for (const file = new Reader(wasm, afterVersion); !file.ended; ) {
        const [start, found, contents] = [file.at, file.byte(), file.sized()];
        if (found === id) return { start, end: file.at, reader: new Reader(contents) };
    }
    throw new Error(`the wasm has no section ${id}`);
}

/**
 * Those that the module defines. `parameters` has a byte for the type of each.
 * @param {Buffer} wasm
 */
export function functionsOf(wasm) {
    const [types, declared, code] = [typeSection, functionSection, codeSection].map((id) => section(wasm, id).reader);
    const signatures = types.list(() => ({ form: types.byte(), parameters: types.sized(), results: types.sized() }));
    const used = declared.list(() => signatures[declared.number()]);
    return code.list(() => code.sized()).map((body, index) => ({ body, parameters: [...used[index].parameters] }));
}

/**
 * @param {Buffer} wasm
 * @param {Buffer[]} bodies
 */
export function withBodies(wasm, bodies) {
    const { start, end } = section(wasm, codeSection);
    const code = sized([leb128(bodies.length), ...bodies.map((body) => sized([body]))]);
    return Buffer.concat([wasm.subarray(0, start + 1), code, wasm.subarray(end)]);
}

export const op = {
    unreachable: 0x00,
    block: 0x02,
    loop: 0x03,
    if: 0x04,
    else: 0x05,
    end: 0x0b,
    br: 0x0c,
    brIf: 0x0d,
    brTable: 0x0e,
    return: 0x0f,
    localGet: 0x20,
    localSet: 0x21,
    localTee: 0x22,
    globalGet: 0x23,
    i64Load: 0x29,
    i64Store: 0x37,
};

/** @typedef {{ code: number, numbers: number[], bytes: Buffer }} Instruction */

/** The first and last opcode of each range that has a fixed count of LEB128s after it, and that count. */
const ranges = [
    [0x00, 0x01, 0], // unreachable and nop
    [0x02, 0x04, 1], // block, loop and if
    [0x05, 0x05, 0], // else
    [0x0b, 0x0b, 0], // end
    [0x0c, 0x0d, 1], // br and br_if
    [0x0f, 0x0f, 0], // return
    [0x10, 0x10, 1], // call
    [0x11, 0x11, 2], // call_indirect
    [0x1a, 0x1b, 0], // drop and select
    [0x20, 0x24, 1], // locals and globals
    [0x28, 0x3e, 2], // loads and stores
    [0x3f, 0x42, 1], // memory.size, memory.grow and integers
    [0x45, 0xc4, 0], // arithmetic
];
const countAfter = Array.from({ length: 256 }, (_, code) => ranges.find(([a, b]) => code >= a && code <= b)?.[2]);
const [f32Const, f64Const, prefix] = [0x43, 0x44, 0xfc];
/** Likewise after the prefix: eight saturating conversions, memory.init, data.drop, memory.copy and memory.fill. */
const countAfterPrefix = [0, 0, 0, 0, 0, 0, 0, 0, 2, 1, 2, 1];

/**
 * The rest of a function's body. Nothing if it has an instruction that a site's usual flags do not give, such as those
 * of SIMD and of exceptions.
 * @param {Reader} body
 */
export function readInstructions(body) {
    /** @type {Instruction[]} */
    const instructions = [];
    while (!body.ended) {
        const [start, code] = [body.at, body.byte()];
        let count = code === prefix ? countAfterPrefix[body.number()] : countAfter[code];
        if (code === op.brTable) count = body.number() + 1;
        if (code === f32Const || code === f64Const) {
            body.at += code === f32Const ? 4 : 8;
            count = 0;
        }
        if (count === undefined) return undefined;
        const numbers = [];
        while (numbers.length < count) numbers.push(body.number());
        instructions.push({ code, numbers, bytes: body.bytes.subarray(start, body.at) });
    }
    return instructions;
}
