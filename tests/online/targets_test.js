// Four players on a bad network, in real time. docs/performance.md has what this prints.

import assert from "node:assert/strict";
import { loadavg } from "node:os";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Network } from "./network.js";
import { agree, botFlags, linux, Tab } from "./seats.js";
import { startServer } from "./server.js";

const ticks = Number(process.env.RONDO_ONLINE_TICKS ?? 36_000);
const seconds = ticks / 60;
const timeout = 1000 * (2 * seconds + 60);
// A datagram crosses two of these. So between any two seats the round trip is 150 ms, each way varies by 30, and 5% are lost.
const bad = { delay: 37.5, jitter: 7.5, loss: 2.53 };

/**
 * Three bots, and as the fourth another or a browser whose own link loses this percentage each way.
 * @param {import("node:test").TestContext} t
 * @param {number} [browserLoss]
 */
async function play(t, browserLoss) {
    const network = new Network(t);
    const server = await startServer(network);
    const start = async (/** @type {string[]} */ ...flags) =>
        (await network.add(bad)).start([...linux, ...botFlags, "--ticks", `${ticks}`, ...flags], server.trust);
    const host = await start("--host", server.url, "--players", "4", "--seed", "1");
    const invitation = await host.printed("invite");
    /** @type {Parameters<typeof agree>[1]} */
    const seats = [host, await start("--join", invitation), await start("--join", invitation)];
    if (browserLoss === undefined) {
        seats.push(await start("--join", invitation));
    } else {
        const tab = await Tab.start(await network.add({ ...bad, loss: browserLoss }), network.folder);
        await tab.open(`${server.site}?ticks=${ticks}#join=${invitation}`);
        await tab.fight();
        seats.push(tab);
    }

    const results = await agree(ticks, seats);
    t.diagnostic(`the machine's load was ${loadavg()[1].toFixed(1)}`);
    for (const [seat, { stats }] of results.entries()) {
        const rate = (/** @type {number} */ bytes) => (bytes / seconds / 1000).toFixed(1);
        t.diagnostic(
            `seat ${seat + 1}: ${((100 * stats.stalls) / ticks).toFixed(2)}% stalled, delay ${stats.delay}, rollback ` +
                `${stats.deepest}, ${rate(stats.sent)} KB/s up and ${rate(stats.received)} down`,
        );
    }
    return results.map(({ stats }) => stats);
}

/** @param {Record<string, number>[]} seats The host first. */
function holdToTargets(seats) {
    for (const [seat, { stalls, delay, deepest, sent, received }] of seats.entries()) {
        assert.ok(stalls <= ticks / 100, `seat ${seat + 1} has stalled ${stalls} times`);
        assert.ok(
            delay <= 3 && deepest <= 12,
            `seat ${seat + 1} has had a delay of ${delay}, and gone back ${deepest}`,
        );
        assert.ok(seat === 0 || Math.max(sent, received) <= 12_000 * seconds, `seat ${seat + 1} has carried too much`);
    }
}

test("four bots meet the targets", { timeout }, async (t) => holdToTargets(await play(t)));
test("a browser meets them at 1% loss", { timeout }, async (t) => holdToTargets(await play(t, 1)));
test("a browser keeps the same world at 5% loss", { timeout }, async (t) => void (await play(t, 5)));

test("a late joiner has the world within two seconds", { timeout }, async (t) => {
    const network = new Network(t);
    const server = await startServer(network);
    const start = (/** @type {import("./network.js").Machine} */ machine, /** @type {string[]} */ ...flags) =>
        machine.start([...linux, ...botFlags, ...flags], server.trust);
    const invitation = await start(await network.add(bad), "--host", server.url, "--seed", "1").printed("invite");
    for (let guests = 0; guests < 2; ++guests) start(await network.add(bad), "--join", invitation);
    const machine = await network.add(bad);

    const times = [];
    while (times.length < 11) {
        await sleep(3000);
        // With its last tick long past, it ends as soon as it has the world.
        const late = start(machine, "--join", invitation, "--ticks", "1");
        await late.printed("tick");
        times.push(Math.round(performance.now() - late.began));
    }
    times.sort((a, b) => a - b);
    t.diagnostic(`from the start of the program: ${times.join(", ")} ms`);
    assert.ok(times[5] <= 2000);
});
