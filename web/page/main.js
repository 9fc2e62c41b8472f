// The page: downloads the game, and starts it.

import { downloadRecording, downloadSite } from "./download.js";
import { element, messageOf, showNotice, showProgress } from "./notice.js";
import { Player } from "./player.js";
import { Screen } from "./screen.js";
import { say, setLanguage } from "./words.js";

try {
    setLanguage({ tag: "", words: {} });
    document.title = element("words", HTMLElement).textContent = say("loading");
    const query = new URLSearchParams(location.search);
    const screen = new Screen(element("game", HTMLCanvasElement));
    const site = await downloadSite((part, trouble) => showProgress(part, trouble?.text ?? say("loading")));
    const flags = ["seed", "ticks"].filter((name) => query.has(name)).map((name) => `--${name}=${query.get(name)}`);
    // After the #, which no server sees.
    const match = `--${query.has("spectate") ? "spectate" : "join"}=${location.hash}`;
    const player = new Player(screen, site, flags, location.hash.startsWith("#join=") ? [match] : []);
    addEventListener("hashchange", () => location.hash.startsWith("#join=") && location.reload());
    const link = query.get("replay");
    link ? player.watch(() => downloadRecording(link)) : player.play();
} catch (error) {
    showNotice(messageOf(error), { label: say("reload"), act: () => location.reload() });
}
