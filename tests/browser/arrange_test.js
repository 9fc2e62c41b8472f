// What rewrites a site's wasm after the link must change nothing that it does. It needs no browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { numberLocals } from "../../web/tools/number_locals.js";
import { functionsOf, withBodies } from "../../web/tools/wasm_binary.js";

const binaryen = (/** @type {string} */ program, /** @type {string[]} */ ...flags) =>
    execFileSync(`${process.env.EM_BINARYEN_ROOT}/bin/${program}`, flags, { encoding: "utf8", stdio: "pipe" });

const renumbered = (/** @type {Buffer} */ wasm) => withBodies(wasm, functionsOf(wasm).map(numberLocals));

/** A file in a folder that goes when the test ends. */
function scratchFile(/** @type {import("node:test").TestContext} */ t) {
    const folder = mkdtempSync(`${tmpdir()}/rondo-`);
    t.after(() => rmSync(folder, { recursive: true }));
    return `${folder}/module`;
}

test("random modules do in Binaryen's interpreter what they did before their locals were numbered @short", (t) => {
    const file = scratchFile(t);
    const run = () => binaryen("wasm-opt", file, "--fuzz-exec-before", "--quiet");
    let changed = 0;
    for (let seed = 0; seed < 30; seed++) {
        writeFileSync(file, createHash("shake256", { outputLength: 30_000 }).update(String(seed)).digest());
        binaryen("wasm-opt", file, "--translate-to-fuzz", "--coalesce-locals", "--output", file);
        const [wasm, before] = [readFileSync(file), run()];
        writeFileSync(file, renumbered(wasm));
        if (!readFileSync(file).equals(wasm)) changed++;
        assert.match(before, /\[fuzz-exec\] calling/);
        assert.equal(run(), before, `seed ${seed}`);
    }
    assert.ok(changed >= 25, `only ${changed} were changed`);
});

test("a local keeps its first zero, its value round a loop, and its value past an if @short", (t) => {
    const file = scratchFile(t);
    // Adds up the odd numbers from n down to 1, and then the last even one.
    writeFileSync(
        file,
        `(module (func (export "f") (param $n i32) (result i32) (local $odd i32) (local $sum i32) (local $even i32)
            (loop $again
                (local.set $odd (i32.and (local.get $n) (i32.const 1)))
                (if (local.get $odd) (then (local.set $sum (i32.add (local.get $sum) (local.get $n)))))
                (if (i32.eqz (local.get $odd)) (then (local.set $even (local.get $n))))
                (br_if $again (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))
            (i32.add (local.get $sum) (local.get $even))))`,
    );
    binaryen("wasm-as", file, "--output", file);
    const { f } = new WebAssembly.Instance(new WebAssembly.Module(renumbered(readFileSync(file)))).exports;
    assert.deepEqual([1, 2, 7].map(/** @type {(n: number) => number} */ (f)), [1, 1 + 2, 16 + 2]);
});

test("a function with an instruction that is not known is left as it is @short", (t) => {
    const file = scratchFile(t);
    writeFileSync(
        file,
        `(module (func (param i32) (result i32) (local i32)
            (local.set 1 (i32x4.extract_lane 0 (i32x4.splat (local.get 0)))) (local.get 1)))`,
    );
    binaryen("wasm-as", file, "--enable-simd", "--output", file);
    assert.deepEqual(renumbered(readFileSync(file)), readFileSync(file));
});
