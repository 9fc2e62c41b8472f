// Answers link/web/page_network.cpp, where each function is described. A site has it only if its game can go online.

import { chacha20poly1305 } from "@noble/ciphers/chacha.js";
import { blake2b } from "@noble/hashes/blake2.js";

import { x25519 } from "./x25519.js";

/** Of messages that wait for a hidden game, and of bytes that wait for a slow connection. More are dropped. */
const mostWaiting = 4096;
const mostBuffered = 512 << 10;

/** @typedef {{ socket?: WebSocket, messages: Uint8Array[], opened: boolean }} Connection */

/**
 * @param {(at: number, size: number) => Uint8Array<ArrayBuffer>} view Of the game's memory.
 * @param {(at: number) => string} text
 * @param {(value: string) => number} reply
 */
export function networkFor(view, text, reply) {
    /** @type {Map<number, Connection>} */
    const connections = new Map();
    let last = 0;

    // The libraries want aligned bytes, and refuse by throwing.
    const copy = (/** @type {number} */ at, /** @type {number} */ size) => view(at, size).slice();
    const give = (/** @type {number} */ at, /** @type {Uint8Array} */ bytes) => view(at, bytes.length).set(bytes);
    const succeeds = (/** @type {() => void} */ work) => {
        try {
            work();
            return true;
        } catch {
            return false;
        }
    };
    const cipher = (/** @type {number} */ key, /** @type {number} */ nonce) =>
        chacha20poly1305(copy(key, 32), copy(nonce, 12));

    /** @satisfies {Record<string, (...values: number[]) => unknown>} */
    const imports = {
        now: () => performance.now(),
        address: () => reply(location.href.split("#")[0]),
        open: (url) => {
            /** @type {Connection} */
            const connection = { messages: [], opened: false };
            succeeds(() => {
                const socket = new WebSocket(text(url));
                socket.binaryType = "arraybuffer";
                socket.onmessage = ({ data }) => {
                    connection.opened = true;
                    if (data instanceof ArrayBuffer && connection.messages.push(new Uint8Array(data)) > mostWaiting)
                        connection.messages.shift();
                };
                connection.socket = socket;
            });
            connections.set(++last, connection);
            return last;
        },
        send: (id, at, size) => {
            const socket = connections.get(id)?.socket;
            if (socket?.readyState === WebSocket.OPEN && socket.bufferedAmount < mostBuffered)
                socket.send(copy(at, size));
        },
        receive: (id, at, room) => {
            const { socket, messages, opened } = /** @type {Connection} */ (connections.get(id));
            for (let message = messages.shift(); message; message = messages.shift()) {
                if (message.length === 0 || message.length > room) continue;
                give(at, message);
                return message.length;
            }
            if (socket && socket.readyState !== WebSocket.CLOSED) return 0;
            return opened ? -1 : -2;
        },
        close: (id) => {
            connections.get(id)?.socket?.close();
            connections.delete(id);
        },

        random: (at, size) => void crypto.getRandomValues(view(at, size)),
        x25519: (out, secret, theirs) =>
            succeeds(() => {
                const own = copy(secret, 32);
                give(out, theirs === 0 ? x25519.getPublicKey(own) : x25519.getSharedSecret(own, copy(theirs, 32)));
            }),
        hash: (out, key, keySize, at, size) =>
            give(out, blake2b(copy(at, size), { key: copy(key, keySize), dkLen: 32 })),
        seal: (out, key, nonce, at, size) => give(out, cipher(key, nonce).encrypt(copy(at, size))),
        unseal: (out, key, nonce, at, size) => succeeds(() => give(out, cipher(key, nonce).decrypt(copy(at, size)))),

        /** For a game that has crashed, and will close none itself. */
        hangUp: () => {
            for (const { socket } of connections.values()) socket?.close();
        },
    };
    return imports;
}
