// Links the functions of platform/web/page.hpp. Emscripten reads it at build time, and writes it into game.js.

// These are answered by page/imports.js, under the same names.
const forwarded = `take download now stall random languages width height fullscreen set_fullscreen next_event
    claim_keys key_label begin_text end_text rumble gl_losses can_store read write remove list commit committing
    refusal open_mixer close_mixer audible send_commands send_clips decode open_stream`;

for (const name of forwarded.split(/\s+/)) {
    addToLibrary({ [`page_${name}`]: `=(...values) => Module["page"]["${name}"](...values)` });
}

addToLibrary({
    /** @type {(game: number, title: number, id: number) => never} */
    page_run: (game, title, id) => {
        Module.page.run(game, title, id);
        throw "unwind"; // which to Emscripten means that `main` lives on, so the stack keeps its variables
    },
    page_open_gl__deps: ["$GL"],
    page_open_gl: () => {
        GL.makeContextCurrent(GL.registerContext(Module.page.gl(), { majorVersion: 2, minorVersion: 0 }));
    },
});
