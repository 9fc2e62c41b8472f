// Fetches the game's files, and only ever from the page's own host.

import { element, messageOf } from "./notice.js";
import { say } from "./words.js";

/** As `max_recording_size`. */
export const largestRecording = 256 << 20;

const retry = "check the connection, and load the page again";
/** Milliseconds without a byte, after which a connection counts as lost. */
const firstPatience = 30_000;
/** When any download last got a byte, since a browser makes some wait for the others. */
let lastByte = 0;

// index.html lists each file with its size, since a host that compresses tells none for the bar.
/** @type {Record<string, { size: number, path: string }>} */
const listing = JSON.parse(element("site", HTMLScriptElement).text);
const urlOf = (/** @type {string} */ name) => new URL(listing[name].path, location.href);
export const sizeOf = (/** @type {string} */ name) => listing[name]?.size ?? 0;

/**
 * @param {string} name For messages.
 * @param {string | URL} url
 * @param {{ most: number, onBytes?: (sum: number) => void, cache?: RequestCache, signal?: AbortSignal, patience?: number }} options
 */
async function download(name, url, { most, onBytes, cache, signal, patience = firstPatience }) {
    /** @type {Uint8Array<ArrayBuffer>[]} */
    const parts = [];
    const stop = new AbortController();
    const giveUp = () => stop.abort();
    const timer = setInterval(() => performance.now() > Math.max(began, lastByte) + patience && giveUp(), 1000);
    const began = performance.now();
    let size = 0;
    signal?.addEventListener("abort", giveUp);
    try {
        // This mode also refuses a redirect to another host.
        const response = await fetch(url, { mode: "same-origin", cache, signal: stop.signal });
        if (!response.ok || !response.body) throw new Error(`the host answered ${response.status}`);
        const reader = response.body.getReader();
        for (let part = await reader.read(); !part.done; part = await reader.read()) {
            lastByte = performance.now();
            size += part.value.length;
            if (size > most) {
                await reader.cancel();
                throw new Error(`it has more than ${most} bytes`);
            }
            parts.push(part.value);
            onBytes?.(size);
        }
    } catch (error) {
        throw new Error(`${name}: could not be downloaded (${stop.signal.aborted ? "it stalled" : messageOf(error)})`);
    } finally {
        clearInterval(timer);
    }
    const bytes = new Uint8Array(size);
    parts.reduce((at, part) => {
        bytes.set(part, at);
        return at + part.length;
    }, 0);
    return bytes;
}

/**
 * A file's address begins with a part of its SHA-256. Without https a browser will not work that out, and then only
 * the pak's own checksums find damage.
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
async function check(name, bytes) {
    const { size, path } = listing[name];
    if (bytes.length < size) throw new Error(`${name}: has ${bytes.length} bytes instead of ${size}`);
    if (!isSecureContext) return;
    const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes), 0, 6);
    const digits = Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
    if (!path.includes(`/${digits}-`)) throw new Error(`${name}: has arrived damaged`);
}

/** @param {string} name Whether the page has gone from the host, or no longer lists this file. */
async function isOutdated(name) {
    const options = /** @type {const} */ ({ most: 1 << 24, cache: "no-cache" });
    try {
        const page = new TextDecoder().decode(await download("", location.href, options));
        return page.includes("game.wasm") && !page.includes(listing[name].path);
    } catch (error) {
        return /answered (404|410)/.test(messageOf(error));
    }
}

/** @typedef {{ text: string, outdated: boolean }} Trouble What to tell the player, and whether a reload would help. */

/**
 * One of the site's files. It tries until it has the right bytes, and fails only once `signal` is aborted.
 * @param {string} name
 * @param {(news: { arrived: number, trouble?: Trouble }) => void} tell Trouble lasts until a try gets further.
 * @param {AbortSignal} [signal]
 */
export async function downloadListed(name, tell, signal) {
    let furthest = 0;
    let patience = firstPatience;
    const onBytes = (/** @type {number} */ arrived) => {
        tell(arrived > furthest ? { arrived, trouble: undefined } : { arrived });
        furthest = Math.max(furthest, arrived);
    };
    for (let tries = 0; !signal?.aborted; ++tries) {
        try {
            // The browser may have cached what was wrong.
            const cache = tries > 0 ? "reload" : "default";
            const bytes = await download(name, urlOf(name), { most: sizeOf(name), onBytes, cache, signal, patience });
            await check(name, bytes);
            tell({ arrived: bytes.length, trouble: undefined });
            return bytes;
        } catch (error) {
            if (signal?.aborted) break;
            // A proxy that scans a file gives none of it until it has all.
            if (messageOf(error).endsWith("(it stalled)")) patience *= 2;
            const outdated = await isOutdated(name);
            const text = outdated ? say("updated") : say("retrying", { problem: messageOf(error) });
            tell({ arrived: 0, trouble: { text, outdated } });
            await new Promise((resolve) => setTimeout(resolve, Math.min(1000 * 2 ** tries, 16_000)));
        }
    }
    throw new Error(name);
}

/**
 * What a game needs to start: its code, and the assets that are in no load group.
 * @param {(part: number, trouble?: Trouble) => void} onProgress
 */
export async function downloadSite(onProgress) {
    const names = ["game.js", "game.wasm", "mixer.wasm", "assets.pak", "network.js"];
    /** @type {{ arrived: number, trouble?: Trouble }[]} */
    const states = names.map(() => ({ arrived: 0 }));
    const total = names.reduce((sum, name) => sum + sizeOf(name), 0);
    let failed = false;
    const tell = (/** @type {string} */ name, /** @type {(typeof states)[0]} */ news) => {
        Object.assign(states[names.indexOf(name)], news);
        const arrived = states.reduce((sum, state) => sum + state.arrived, 0);
        if (!failed) onProgress(arrived / total, states.find((state) => state.trouble)?.trouble);
    };
    const bytesOf = (/** @type {string} */ name) => downloadListed(name, (news) => tell(name, news));
    const fail = (/** @type {string} */ message) => {
        failed = true;
        return Promise.reject(new Error(message));
    };

    // A browser remembers that a module has failed, so only a reload can try again.
    const moduleOf = (/** @type {string} */ name) =>
        import(urlOf(name).href).then(
            (module) => {
                tell(name, { arrived: sizeOf(name) });
                return module;
            },
            () => fail(`${name}: could not be downloaded; ${retry}`),
        );

    const program = bytesOf("game.wasm");
    const [script, network, wasm, mixer, pak] = await Promise.all([
        moduleOf("game.js"),
        "network.js" in listing ? moduleOf("network.js") : undefined,
        program.then((bytes) =>
            WebAssembly.compile(bytes).catch((error) =>
                fail(`game.wasm: cannot be run (${messageOf(error)}); update the browser`),
            ),
        ),
        bytesOf("mixer.wasm"),
        "assets.pak" in listing ? bytesOf("assets.pak") : undefined,
    ]);
    /** @type {(settings: object) => Promise<GameModule>} */
    const instantiate = script.default;
    /** @type {typeof import("./network.js").networkFor | undefined} */
    const networkFor = network?.networkFor;
    return { instantiate, networkFor, program: await program, wasm, mixer, pak, urlOf };
}

/**
 * The recording that a `?replay=` names.
 * @param {string} link
 */
export async function downloadRecording(link) {
    // Unlike `new URL`, this does not throw at what is no address.
    const url = Object.assign(document.createElement("a"), { href: link });
    if (url.origin !== location.origin) {
        throw new Error(`${link}: is not on this site; download it, and drop it on the page`);
    }
    const name = url.pathname.split("/").pop() || "recording";
    const bytes = await download(name, url.href, { most: largestRecording }).catch((error) => {
        throw new Error(`${messageOf(error)}; ${retry}`);
    });
    return { name, bytes };
}

/**
 * Gives the player a file.
 * @param {string} name
 * @param {BlobPart} contents
 */
export function offerFile(name, contents) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
