// Answers platform/web/page.hpp, where each function is described. It only turns addresses into values and back.

import { offerFile } from "./download.js";
import { rumble } from "./gamepads.js";
import { wordNames } from "./words.js";

const coarsePointer = matchMedia("(pointer: coarse)");

/**
 * @param {import("./game.js").Game} game
 * @param {typeof import("./network.js").networkFor} [networkFor] If the game can go online.
 */
export function importsFor(game, networkFor) {
    const { screen, keyboard, sound } = game.devices;
    /** @type {Uint8Array} */
    let replied = new Uint8Array();

    // Made afresh each time, since the memory moves when it grows.
    const view = (/** @type {number} */ at, /** @type {number} */ size) => game.heap.subarray(at, at + size);
    const text = (/** @type {number} */ at) => new TextDecoder().decode(view(at, game.heap.indexOf(0, at) - at));
    const reply = (/** @type {string | Uint8Array} */ value) => {
        replied = typeof value === "string" ? new TextEncoder().encode(value) : value;
        return replied.length;
    };
    const files = () => /** @type {import("./files.js").Files} */ (game.files); // none is asked for before `run`
    const sender =
        (/** @type {"commands" | "clips"} */ kind) => (/** @type {number} */ at, /** @type {number} */ size) => {
            const bytes = view(at, size).slice();
            sound.mixer?.send({ kind, bytes }, [bytes.buffer]);
        };

    /** @satisfies {Record<string, (...values: number[]) => unknown>} */
    const imports = {
        take: (at) => game.heap.set(replied, at),
        run: (address, title, ids) => game.adopt(address, text(title), text(ids).split("\n")),
        download: (at, size) => offerFile(`${game.title}.replay`, view(at, size).slice()),
        set_language: (tag) => {
            game.language = { tag: text(tag), words: {} };
        },
        word_key: (index) => reply(index < wordNames.length ? `page.${wordNames[index]}` : ""),
        set_word: (index, at, size) => {
            game.language.words[wordNames[index]] = new TextDecoder().decode(view(at, size));
        },

        now: () => game.clock,
        stall: (milliseconds) => {
            for (const end = performance.now() + milliseconds; performance.now() < end; );
        },
        random: () => Math.random(),
        languages: () => reply(navigator.languages.join()),
        width: () => screen.canvas.width,
        height: () => screen.canvas.height,
        density: () => screen.density,
        covered: (side) => screen.covered[side],
        unix_time: () => Date.now() / 1000,
        utc_offset: () => -60 * new Date().getTimezoneOffset(),
        touch_first: () => coarsePointer.matches,
        fullscreen: () => screen.fullscreen,
        set_fullscreen: (on) => void screen.setFullscreen(on !== 0),

        next_event: (at) => {
            const event = game.events.shift();
            if (!event) return false;
            const { kind, code = 0, device = 0, x = 0, y = 0 } = event;
            const numbers = [kind, event.text === undefined ? code : reply(event.text), device, x, y];
            new Float32Array(game.heap.buffer, at, numbers.length).set(numbers);
            return true;
        },
        claim_keys: (at, count) => {
            if (keyboard) keyboard.claimed = new Set(view(at, count));
        },
        key_label: (key) => reply(keyboard?.labels.get(key) ?? ""),
        begin_text: (x, y, height) => {
            const { density } = screen;
            keyboard?.beginText({ x: x / density, y: y / density, height: height / density });
        },
        set_text_secret: (on) => keyboard?.setSecret(on !== 0),
        end_text: () => keyboard?.endText(),
        copy_text: (at) => void navigator.clipboard?.writeText(text(at)).catch(console.warn),
        rumble,

        gl: () => screen.gl,
        gl_losses: () => (screen.gl.isContextLost() ? -1 : screen.losses),

        in_use: () => files().access === "in use",
        read: (path) => {
            const bytes = game.downloaded.get(text(path)) ?? game.files?.read(text(path));
            return bytes ? reply(bytes) : -1;
        },
        write: (path, at, size) => files().write(text(path), view(at, size).slice()),
        remove: (path) => files().write(text(path), null),
        list: (folder) => reply([...files().list(text(folder)), ""].join("/")),
        commit: () => files().commit(),
        committing: (ticket) => files().committing(ticket),
        refusal: (ticket) => reply(files().refusal(ticket)),

        fetch_group: (group) => game.groups.fetch(group),
        group_progress: (group) => game.groups.progress(group),
        read_group: (group, offset, at, size) => game.groups.read(group, offset >>> 0, view(at, size)),

        open_mixer: () => void sound.openMixer(),
        close_mixer: () => sound.closeMixer(),
        audible: () => sound.audible,
        send_commands: sender("commands"),
        send_clips: sender("clips"),
        decode: (id, name, header, at, size, needed) => {
            const [, channels, rate, frames, loopStart, loopEnd] = new Uint32Array(game.heap.buffer, header, 6);
            const shape = { channels, rate, frames, loopStart, loopEnd };
            sound.mixer?.longSounds.want({ id: text(id), name: text(name), shape, ogg: view(at, size) }, needed !== 0);
        },
        forget_sound: (id) => sound.mixer?.longSounds.forget(text(id)),
        open_stream: (id, frame, loop, spare) =>
            sound.mixer?.openStream({ id: text(id), frame, loop: loop !== 0 }, spare) ?? -1,
    };
    return { ...imports, network: networkFor?.(view, text, reply) };
}
