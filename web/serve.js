// Serves a folder to this machine alone, as a plain static host would: `node serve.js FOLDER [PORT]`.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, posix } from "node:path";

/** @type {Record<string, string>} */
const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".json": "application/json" };

/**
 * @param {string} folder
 * @param {number} port 0 for any that is free.
 * @returns {Promise<{ url: string, close: () => void }>}
 */
export function serve(folder, port) {
    const server = createServer(async (request, response) => {
        try {
            // From the root, where ".." leads nowhere.
            const path = posix.normalize(`/${decodeURIComponent(request.url?.split("?")[0] ?? "")}`);
            const file = join(folder, path.endsWith("/") ? `${path}index.html` : path);
            const body = await readFile(file);
            const type = types[extname(file)] ?? "application/octet-stream";
            response.writeHead(200, { "content-type": type, "cache-control": "no-cache" }).end(body);
        } catch {
            response.writeHead(404).end();
        }
    });
    return new Promise((resolve, reject) => {
        server.on("error", reject).listen(port, "127.0.0.1", () => {
            const address = /** @type {import("node:net").AddressInfo} */ (server.address());
            resolve({ url: `http://localhost:${address.port}/`, close: () => server.close().closeAllConnections() });
        });
    });
}

if (import.meta.filename === process.argv[1]) {
    const [folder, port = "8000"] = process.argv.slice(2);
    // The usual port where it can, since a browser keeps saves by port.
    const { url } = await serve(folder, Number(port)).catch(() => serve(folder, 0));
    console.log(`serving ${folder} at ${url} until Ctrl+C`);
}
