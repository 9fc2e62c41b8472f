// The game's files. The engine reads and writes them at once, in memory; IndexedDB keeps the player's, a moment later.

import { messageOf } from "./notice.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}

export class Files {
    /** @type {IDBDatabase | undefined} */
    #database;
    /** What was downloaded, and what the browser has confirmed. @type {Map<string, Bytes>} */
    #kept;
    /** Changes since the last commit; null removes. @type {Map<string, Bytes | null>} */
    #draft = new Map();
    /** Those that are on their way, by ticket. @type {Map<number, Map<string, Bytes | null>>} */
    #committing = new Map();
    /** @type {Map<number, string>} */
    #refusals = new Map();
    #tickets = 0;

    /** @param {Map<string, Bytes>} downloaded */
    constructor(downloaded) {
        this.#kept = new Map(downloaded);
    }

    /**
     * Reads what is stored for a game. That goes by its id and not by address, since a host may give each upload a new
     * one.
     * @param {string} id
     */
    async open(id) {
        try {
            const opening = indexedDB.open(`rondo/${id}`, 1);
            opening.onupgradeneeded = () => opening.result.createObjectStore("files");
            const database = await answer(opening);
            const store = database.transaction("files").objectStore("files");
            const [paths, contents] = await Promise.all([answer(store.getAllKeys()), answer(store.getAll())]);
            for (const [index, path] of paths.entries()) this.#kept.set(String(path), contents[index]);
            database.onversionchange = () => database.close();
            this.#database = database;
        } catch (error) {
            console.warn(`warning: nothing will be saved (${messageOf(error)}); let this site store data`);
        }
    }

    get canStore() {
        return this.#database !== undefined;
    }

    #newestFirst() {
        return [this.#draft, ...[...this.#committing.values()].reverse(), this.#kept];
    }

    /** @param {string} path */
    read(path) {
        const layer = this.#newestFirst().find((files) => files.has(path));
        return layer?.get(path) ?? null;
    }

    /** @param {string} folder With its closing slash. */
    list(folder) {
        const paths = new Set(this.#newestFirst().flatMap((files) => [...files.keys()]));
        const names = [...paths].filter((path) => path.startsWith(folder) && this.read(path));
        return names
            .map((path) => path.slice(folder.length))
            .filter((name) => !name.includes("/"))
            .sort();
    }

    /**
     * @param {string} path
     * @param {Bytes | null} bytes Null removes it.
     */
    write(path, bytes) {
        this.#draft.set(path, bytes);
    }

    /** Begins to store the changes in one transaction, and gives a ticket for them. */
    commit() {
        const ticket = ++this.#tickets;
        const changes = this.#draft;
        if (changes.size === 0) return ticket;
        this.#draft = new Map();
        this.#committing.set(ticket, changes);

        const refuse = (/** @type {unknown} */ error) => {
            const remedy = "free some space, and let this site store data";
            this.#committing.delete(ticket);
            this.#refusals.set(ticket, `${[...changes.keys()][0]}: cannot be stored (${messageOf(error)}); ${remedy}`);
        };
        /** @type {IDBTransaction | undefined} */
        let transaction;
        try {
            transaction = this.#database?.transaction("files", "readwrite", { durability: "strict" });
            if (!transaction) throw new Error("there is no storage");
            const store = transaction.objectStore("files");
            for (const [path, bytes] of changes) bytes ? store.put(bytes, path) : store.delete(path);
            transaction.onabort = () => refuse(transaction?.error ?? "it was cut off");
            transaction.oncomplete = () => {
                for (const [path, bytes] of changes) bytes ? this.#kept.set(path, bytes) : this.#kept.delete(path);
                this.#committing.delete(ticket);
            };
            transaction.commit(); // now, in case the page is closing
        } catch (error) {
            transaction?.abort();
            refuse(error);
        }
        return ticket;
    }

    /** @param {number} ticket */
    committing(ticket) {
        return this.#committing.has(ticket);
    }

    /**
     * Why a ticket's changes were undone; empty unless they were.
     * @param {number} ticket
     */
    refusal(ticket) {
        const why = this.#refusals.get(ticket) ?? "";
        this.#refusals.delete(ticket);
        return why;
    }
}
