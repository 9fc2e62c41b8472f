// Answers platform/web/page.hpp, where each function is described. It only turns addresses into values and back.

import { rumble } from "./gamepads.js";

/** @param {import("./game.js").Game} game */
export function importsFor(game) {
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
    const sender =
        (/** @type {"commands" | "clips"} */ kind) => (/** @type {number} */ at, /** @type {number} */ size) => {
            const bytes = view(at, size).slice();
            sound.mixer?.send({ kind, bytes }, [bytes.buffer]);
        };

    /** @satisfies {Record<string, (...values: number[]) => unknown>} */
    const imports = {
        take: (at) => game.heap.set(replied, at),
        run: (address, title, id) => game.adopt(address, text(title), text(id)),
        download: (at, size) => game.offerFile(view(at, size).slice()),

        now: () => game.clock,
        stall: (milliseconds) => {
            for (const end = performance.now() + milliseconds; performance.now() < end; );
        },
        random: () => Math.random(),
        languages: () => reply(navigator.languages.join()),
        width: () => screen.canvas.width,
        height: () => screen.canvas.height,
        fullscreen: () => screen.fullscreen,
        set_fullscreen: (on) => void screen.setFullscreen(on !== 0),

        next_event: (at) => {
            const event = game.devices.events.shift();
            if (!event) return false;
            const { kind, code = 0, device = 0, x = 0, y = 0 } = event;
            const numbers = [kind, event.text === undefined ? code : reply(event.text), device, x, y];
            new Float32Array(game.heap.buffer, at, numbers.length).set(numbers);
            return true;
        },
        claim_keys: (at, count) => {
            keyboard.claimed = new Set(view(at, count));
        },
        key_label: (key) => reply(keyboard.labels.get(key) ?? ""),
        begin_text: (x, y, height) => {
            const density = screen.canvas.width / screen.canvas.clientWidth;
            keyboard.beginText({ x: x / density, y: y / density, height: height / density });
        },
        end_text: () => keyboard.endText(),
        rumble,

        gl: () => screen.gl,
        gl_losses: () => (screen.gl.isContextLost() ? -1 : screen.losses),

        can_store: () => game.files.canStore,
        read: (path) => {
            const bytes = game.files.read(text(path));
            return bytes ? reply(bytes) : -1;
        },
        write: (path, at, size) => game.files.write(text(path), view(at, size).slice()),
        remove: (path) => game.files.write(text(path), null),
        list: (folder) => reply([...game.files.list(text(folder)), ""].join("/")),
        commit: () => game.files.commit(),
        committing: (ticket) => game.files.committing(ticket),
        refusal: (ticket) => reply(game.files.refusal(ticket)),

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
        open_stream: (id, frame, loop, spare) =>
            sound.mixer?.openStream({ id: text(id), frame, loop: loop !== 0 }, spare) ?? -1,
    };
    return imports;
}
