// Fetches the game's files, and only ever from the page's own host.

import { messageOf } from "./notice.js";

/** As `max_recording_size`. */
export const largestRecording = 256 << 20;

const retry = "check the connection, and load the page again";

/**
 * @param {string} name For messages.
 * @param {string | URL} url
 * @param {{ most: number, onBytes?: (count: number) => void, cache?: RequestCache }} options
 */
async function download(name, url, { most, onBytes, cache = "default" }) {
    /** @type {Uint8Array<ArrayBuffer>[]} */
    const parts = [];
    let size = 0;
    try {
        // This mode also refuses a redirect to another host.
        const response = await fetch(url, { mode: "same-origin", cache });
        if (!response.ok || !response.body) throw new Error(`the host answered ${response.status}`);
        const reader = response.body.getReader();
        for (let part = await reader.read(); !part.done; part = await reader.read()) {
            size += part.value.length;
            if (size > most) {
                await reader.cancel();
                throw new Error(`it has more than ${most} bytes`);
            }
            parts.push(part.value);
            onBytes?.(part.value.length);
        }
    } catch (error) {
        throw new Error(`${name}: could not be downloaded (${messageOf(error)}); ${retry}`);
    }
    return new Uint8Array(await new Blob(parts).arrayBuffer());
}

/**
 * All that site.json lists.
 * @param {(part: number) => void} onProgress
 */
export async function downloadSite(onProgress) {
    const text = new TextDecoder().decode(await download("site.json", "site.json", { most: 65536, cache: "no-cache" }));
    /** @type {Record<string, { size: number, version: string, path?: string }>} */
    let listing;
    try {
        listing = JSON.parse(text);
    } catch {
        throw new Error("site.json: is damaged; upload the whole of the game's folder again");
    }
    const total = Object.values(listing).reduce((sum, file) => sum + file.size, 0);
    let arrived = 0;
    const onBytes = (/** @type {number} */ count) => {
        arrived += count;
        onProgress(arrived / total);
    };
    // A file that several games share has a `path`.
    const urlOf = (/** @type {string} */ name) =>
        new URL(`${listing[name].path ?? name}?v=${listing[name].version}`, location.href);
    const bytesOf = async (/** @type {string} */ name) => {
        const { size } = listing[name];
        const bytes = await download(name, urlOf(name), { most: size, onBytes });
        if (bytes.length < size) throw new Error(`${name}: has ${bytes.length} bytes instead of ${size}; ${retry}`);
        return bytes;
    };

    const [script, wasm, mixer, pak] = await Promise.all([
        import(urlOf("game.js").href).then(
            (module) => {
                onBytes(listing["game.js"].size);
                return module;
            },
            () => Promise.reject(new Error(`game.js: could not be downloaded; ${retry}`)),
        ),
        bytesOf("game.wasm").then((bytes) =>
            WebAssembly.compile(bytes).catch((error) =>
                Promise.reject(new Error(`game.wasm: cannot be run (${messageOf(error)}); update the browser`)),
            ),
        ),
        bytesOf("mixer.wasm"),
        "assets.pak" in listing ? bytesOf("assets.pak") : undefined,
    ]);
    /** @type {(settings: object) => Promise<GameModule>} */
    const instantiate = script.default;
    return { instantiate, wasm, mixer, pak };
}

/**
 * The recording that a `?replay=` names.
 * @param {string} link
 */
export async function downloadRecording(link) {
    if (!URL.canParse(link, location.href) || new URL(link, location.href).origin !== location.origin) {
        throw new Error(`${link}: is not on this site; download it, and drop it on the page`);
    }
    const url = new URL(link, location.href);
    const name = url.pathname.split("/").pop() || "recording";
    return { name, bytes: await download(name, url, { most: largestRecording }) };
}
