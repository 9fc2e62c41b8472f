// Fetches the game's files, and only ever from the page's own host.

import { element, messageOf } from "./notice.js";

/** As `max_recording_size`. */
export const largestRecording = 256 << 20;

const retry = "check the connection, and load the page again";

/**
 * @param {string} name For messages.
 * @param {string | URL} url
 * @param {{ most: number, onBytes?: (count: number) => void }} options
 */
async function download(name, url, { most, onBytes }) {
    /** @type {Uint8Array<ArrayBuffer>[]} */
    const parts = [];
    let size = 0;
    try {
        // This mode also refuses a redirect to another host.
        const response = await fetch(url, { mode: "same-origin" });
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
 * What a game needs to start. index.html lists each file, since a host that compresses tells no size for the bar.
 * @param {(part: number) => void} onProgress
 */
export async function downloadSite(onProgress) {
    /** @type {Record<string, { size: number, path: string }>} */
    const listing = JSON.parse(element("site", HTMLScriptElement).text);
    const needed = ["game.js", "game.wasm", "mixer.wasm", "assets.pak"];
    const total = needed.reduce((sum, name) => sum + (listing[name]?.size ?? 0), 0);
    let arrived = 0;
    const onBytes = (/** @type {number} */ count) => {
        arrived += count;
        onProgress(arrived / total);
    };
    const urlOf = (/** @type {string} */ name) => new URL(listing[name].path, location.href);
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
    return { instantiate, wasm, mixer, pak, urlOf };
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
    return { name, bytes: await download(name, url.href, { most: largestRecording }) };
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
