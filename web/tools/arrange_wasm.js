// Arranges a wasm file for gzip, in place: `node arrange_wasm.js WASM_OPT FILE`. It changes the order of functions and
// the numbers of locals, and nothing that they do.
//
// Binaryen does the moving. It can order functions by name, so each is named for the place that it is to have.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

import { likeAfterLike } from "./like_after_like.js";
import { numberLocals } from "./number_locals.js";
import { functionsOf, leb128, sized, withBodies } from "./wasm_binary.js";

/** @param {string[]} names Of each function, the imported ones first. */
function nameSection(names) {
    const text = (/** @type {string} */ words) => sized([Buffer.from(words)]);
    const entries = sized([leb128(names.length), ...names.flatMap((name, index) => [leb128(index), text(name)])]);
    const [custom, functionNames] = [0, 1];
    return Buffer.concat([Buffer.from([custom]), sized([text("name"), [functionNames], entries])]);
}

const [wasmOpt, file] = process.argv.slice(2);
const wasm = readFileSync(file);
const module = new WebAssembly.Module(wasm);
// Whoever links with names, for a profiler or a debugger, wants to keep them.
if (WebAssembly.Module.customSections(module, "name").length === 0) {
    const imported = WebAssembly.Module.imports(module).filter(({ kind }) => kind === "function").length;
    const order = likeAfterLike(functionsOf(wasm).map(numberLocals));
    const places = Array.from({ length: imported + order.length }, (_, index) => index);
    for (const [place, index] of order.entries()) places[imported + index] = imported + place;
    writeFileSync(file, Buffer.concat([wasm, nameSection(places.map((place) => String(place).padStart(8, "0")))]));
    const tightly = ["--optimize-level=2", "--shrink-level=2", "--optimize-stack-ir"];
    execFileSync(wasmOpt, [file, "--all-features", "--reorder-functions-by-name", ...tightly, "--output", file]);

    // Binaryen groups locals by their types as it writes, so this comes last.
    const ordered = readFileSync(file);
    const arranged = withBodies(ordered, functionsOf(ordered).map(numberLocals));
    new WebAssembly.Module(arranged); // throws unless it is valid
    writeFileSync(file, arranged);

    // What `--emit-symbol-map` wrote: a line of `number:name` for each function.
    const symbols = file.replace(/\.wasm$/, ".js.symbols");
    if (existsSync(symbols)) {
        const renumbered = readFileSync(symbols, "utf8").replace(/^\d+/gm, (index) => String(places[Number(index)]));
        writeFileSync(symbols, renumbered);
    }
}
