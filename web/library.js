// Links the functions of platform/web/page.hpp. Emscripten reads it at build time, and writes it into game.js.

// These are answered by page/imports.js, under the same names.
const forwarded = `take download set_language word_key set_word now stall random languages width height density
    touch_first fullscreen set_fullscreen next_event claim_keys key_label set_text_secret begin_text end_text rumble
    gl_losses in_use read write remove list commit committing refusal open_mixer close_mixer audible send_commands
    send_clips decode forget_sound open_stream fetch_group group_progress read_group copy_text
    covered unix_time utc_offset`;

for (const name of forwarded.split(/\s+/)) {
    addToLibrary({ [`page_${name}`]: `=(...values) => Module["page"]["${name}"](...values)` });
}

// And these, of link/web/page_network.cpp, by page/network.js. RondoFillSite.cmake looks for the name that they use.
for (const name of "now address open send receive close random x25519 hash seal unseal".split(" ")) {
    addToLibrary({ [`page_net_${name}`]: `=(...values) => Module["page"]["network"]["${name}"](...values)` });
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
