// That matches work over real sockets. Nothing here is timed.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Network } from "./network.js";
import { agree, botFlags, entered, linux, Tab, windows } from "./seats.js";
import { build, startServer } from "./server.js";

const fair = { delay: 15, jitter: 3, loss: 1 };
const timeout = 120_000;

test("Linux, Windows and a browser play one match through nginx, and a hidden tab catches up", {
    timeout,
}, async (t) => {
    const network = new Network(t);
    const server = await startServer(network);
    const [first, second, third] = [await network.add(fair), await network.add(fair), await network.add(fair)];
    const flags = [...botFlags, "--ticks", "780"];
    const tab = await Tab.start(third, network.folder);

    const host = first.start([...linux, ...flags, "--host", server.url, "--players", "3"], server.trust);
    const invitation = await host.printed("invite");
    const guest = second.start([...windows, ...flags, "--join", invitation], server.trust);
    await tab.open(`${server.site}?ticks=780#join=${invitation}`);
    await tab.fight();
    await tab.hears(entered);
    await sleep(2000);
    await tab.hideFor(4000);

    for (const { line, stats } of await agree(780, [host, guest, tab])) {
        t.diagnostic(line);
        assert.ok(stats.rollbacks > 0, "it has had the others' input");
    }
    assert.deepEqual(tab.sockets, [server.url]);
    assert.equal(server.relay.err, "");
});

test("a match outlives a host that is killed, and takes in one who comes after that", { timeout }, async (t) => {
    const network = new Network(t);
    const server = await startServer(network);
    const machines = [await network.add(fair), await network.add(fair), await network.add(fair)];
    const start = (/** @type {number} */ at, /** @type {string[]} */ ...flags) =>
        machines[at].start([...linux, ...botFlags, "--ticks", "420", ...flags], server.trust);

    const host = start(0, "--host", server.url, "--players", "3");
    const invitation = await host.printed("invite");
    const guests = [start(1, "--join", invitation), start(2, "--join", invitation)];
    for (const guest of guests) await guest.hears(entered);
    host.child.kill("SIGKILL");
    await host.ended;
    await agree(420, [...guests, start(0, "--join", invitation)]);
});

test("a desktop hosts on a port of its own, at the address that others can reach", { timeout }, async (t) => {
    const network = new Network(t);
    const [first, second] = [await network.add(fair), await network.add(fair)];
    const flags = [...linux, ...botFlags, "--ticks", "120"];
    const host = first.start([...flags, "--host", "0.0.0.0:0", "--players", "2"]);
    const invitation = await host.printed("invite");
    assert.ok(invitation.includes(`@${first.address}:`), invitation);
    await agree(120, [host, second.start([...flags, "--join", invitation])]);
});

test("a false certificate, and too many seats from one address, are refused", { timeout }, async (t) => {
    const network = new Network(t);
    const server = await startServer(network, "--max-per-address", "1");
    network.server.ip("address add 192.0.2.99/24 dev hub");
    const [machine, other] = [await network.add(fair), await network.add(fair)];
    /** @type {(program: string[], where: string, env: Record<string, string>, words: RegExp) => Promise<void>} */
    const refuses = async (program, where, env, words) => {
        const seat = machine.start([...program, ...botFlags, "--host", where], env);
        assert.equal(await seat.ended, 1, seat.log);
        assert.match(seat.err, words);
    };
    for (const program of [linux, windows])
        await refuses(
            program,
            server.url,
            { SSL_CERT_FILE: "" },
            /not signed by an authority that this machine trusts/,
        );
    await refuses(linux, "wss://192.0.2.99/relay", server.trust, /it is for another host/);

    const flags = [...linux, ...botFlags, "--host", server.url];
    await machine.start(flags, server.trust).printed("invite");
    await refuses(linux, server.url, server.trust, /or is full/);
    await other.start(flags, server.trust).printed("invite");
});

test("a page hosts from Arena's lobby, and a desktop joins by its invitation and outlives it", { timeout }, async (t) => {
    const network = new Network(t);
    const server = await startServer(network);
    const tab = await Tab.start(await network.add(fair), network.folder, { width: 664, height: 360 });
    await tab.open(server.site);
    await tab.press("ArrowDown", "ArrowDown", "Enter");
    await tab.picture("lobby");
    await tab.hostBy("Enter");
    await tab.press("ArrowDown", "Enter");
    const link = await tab.clipboard();
    assert.match(link, /^https:\/\/192.0.2.1\/#join=\w{26}@wss:\/\/192.0.2.1\/relay$/);
    await tab.picture("hosting");

    const machine = await network.add(fair);
    // Arena lists only the relay beside its page, so a desktop takes the invitation and not the link.
    await machine.start([...linux, ...botFlags, "--join", link], server.trust).hears(/not one of the game's relays/);
    const join = () => machine.start([...linux, ...botFlags, "--join", link.split("#join=")[1]], server.trust);
    const guest = join();
    await guest.hears(entered);
    await tab.press("ArrowUp", "Enter");
    await sleep(1000);
    await tab.picture("match");
    await tab.page.close();
    await join().hears(entered);
    assert.doesNotMatch(guest.err + tab.log, /desync|error/);
});

test("a link leads a page to no other relay, and an https page says why it cannot use ws://", {
    timeout,
}, async (t) => {
    const network = new Network(t);
    const server = await startServer(network);
    const tab = await Tab.start(await network.add(fair), network.folder, { width: 344, height: 180 });
    const code = "0123456789abcdefghjkmnpqr7";
    await tab.open(`${server.site}#join=${code}@wss://192.0.2.1/other`);
    await tab.hears(/this link leads to wss:\/\/192.0.2.1\/other, which is not one of the game's relays/);
    await tab.page.getByRole("button", { name: "Play again" }).waitFor();
    assert.equal(await tab.page.getByRole("button", { name: /crashed/ }).count(), 0);

    // Play online; then the address to host at, and Host.
    await tab.open(server.site);
    await tab.press("ArrowDown", "ArrowDown", "Enter", "ArrowDown", "Enter");
    await tab.page.keyboard.insertText("ws://192.0.2.1:7700");
    await tab.press("Shift", "Enter", "ArrowUp", "Enter");
    await tab.hears(/a page that came by https cannot use a plain ws:\/\/ relay/);
    await tab.picture("plain-relay");
    assert.deepEqual(tab.sockets, []);
});

test("a game opens no socket until it goes online", { timeout }, async (t) => {
    const { server } = new Network(t);
    const socketsOf = (/** @type {import("./programs.js").Program} */ { child: { pid } }) =>
        readdirSync(`/proc/${pid}/fd`).filter(
            (file) => Number(file) > 2 && readlinkSync(`/proc/${pid}/fd/${file}`).startsWith("socket:"),
        );
    const host = server.start([...linux, ...botFlags, "--host", "127.0.0.1:0"]);
    await host.printed("invite");
    assert.equal(socketsOf(host).length, 1);
    const alone = server.start([...linux, ...botFlags, "--ticks", "100000000"]);
    await alone.hears(/game over/);
    assert.deepEqual(socketsOf(alone), []);
});

test("only a site whose game lists a relay carries network code", () => {
    // The page's socket and ciphers, and the game's link and match.
    const marks = ["new WebSocket", "invalid tag", "rondo channel", "the host has locked the match"];
    const marksIn = (/** @type {string} */ game) => {
        const files = readdirSync(`${build}/site/${game}`, { recursive: true, withFileTypes: true })
            .filter((entry) => entry.isFile())
            .map((entry) => readFileSync(`${entry.parentPath}/${entry.name}`));
        return marks.filter((mark) => files.some((file) => file.includes(mark)));
    };
    assert.deepEqual(marksIn("arena"), marks);
    assert.deepEqual(marksIn("browser_probe"), []);
});
