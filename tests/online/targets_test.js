// Four players on a bad network, in real time. docs/performance.md has what this prints.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Network } from "./network.js";
import { agree, botFlags, entered, linux, Tab } from "./seats.js";
import { startServer } from "./server.js";

const ticks = Number(process.env.RONDO_ONLINE_TICKS ?? 36_000);
const seconds = ticks / 60;
const timeout = 1000 * (2 * seconds + 120);
// A datagram crosses two of these. So between any two seats the round trip is 150 ms, give or take 30, and 5% are lost each way.
const bad = { delay: 37.5, jitter: 7.5, loss: 2.53 };

/**
 * Three bots, and as the fourth another or a browser whose own link loses this percentage each way.
 * @param {import("node:test").TestContext} t
 * @param {number} [browserLoss]
 */
async function play(t, browserLoss) {
    const network = new Network(t);
    const server = await startServer(network);
    /** @type {import("./network.js").Machine[]} */
    const machines = [];
    for (const loss of [bad.loss, bad.loss, bad.loss, browserLoss ?? bad.loss])
        machines.push(await network.add({ ...bad, loss }));
    const start = (/** @type {number} */ at, /** @type {string[]} */ ...flags) =>
        machines[at].start([...linux, ...botFlags, "--ticks", `${ticks}`, ...flags], server.trust);
    const host = start(0, "--host", server.url, "--players", "4", "--seed", "1");
    const invitation = await host.printed("invite");
    const bots = [host, start(1, "--join", invitation), start(2, "--join", invitation)];
    const last =
        browserLoss === undefined ? start(3, "--join", invitation) : await Tab.start(machines[3], network.folder);
    if (last instanceof Tab) {
        await last.open(`${server.site}?ticks=${ticks}#join=${invitation}`);
        await last.fight();
    }

    await last.hears(entered);
    const before = machines.map((machine) => machine.traffic());
    const results = await agree(ticks, [...bots, last]);
    return results.map(({ stats }, seat) => {
        const [from, to] = [before[seat], machines[seat].traffic()];
        const taken = to.time - from.time;
        const [up, down] = [to.sent - from.sent, to.received - from.received].map((bytes) => bytes / taken / 1000);
        t.diagnostic(
            `seat ${seat + 1}: ${taken.toFixed(1)} s, ${((100 * stats.stalls) / ticks).toFixed(2)}% stalled, delay ` +
                `${stats.delay}, rollback ${stats.deepest}, ${up.toFixed(1)} KB/s up and ${down.toFixed(1)} down`,
        );
        return { ...stats, taken, up, down };
    });
}

/** @param {Record<string, number>[]} seats The host first. */
function holdToTargets(seats) {
    for (const [seat, { stalls, delay, deepest, taken, up, down }] of seats.entries()) {
        assert.ok(stalls <= ticks / 100, `seat ${seat + 1} has stalled ${stalls} times`);
        assert.ok(taken <= 1.01 * seconds + 1, `the match has taken ${taken} s`);
        assert.ok(
            delay <= 3 && deepest <= 12,
            `seat ${seat + 1} has had a delay of ${delay}, and gone back ${deepest}`,
        );
        assert.ok(seat === 0 || Math.max(up, down) <= 12, `seat ${seat + 1} has carried too much`);
    }
}

test("the network is as bad as it is meant to be", { timeout }, async (t) => {
    const network = new Network(t);
    const [here, there] = [await network.add(bad), await network.add(bad)];
    const echo = [process.execPath, `${import.meta.dirname}/echo.js`];
    await there.start(echo).printed("port");
    const trips = await here.start([...echo, there.address]).printed("trips");
    t.diagnostic(trips);
    const { least, median, most, lostEachWay } = JSON.parse(trips);
    assert.ok(median >= 148 && most - least >= 30 && lostEachWay >= 0.04, trips);
});

test("four bots meet the targets", { timeout }, async (t) => holdToTargets(await play(t)));
test("a browser meets them at 1% loss", { timeout }, async (t) => holdToTargets(await play(t, 1)));
test("a browser keeps the same world at 5% loss", { timeout }, async (t) => void (await play(t, 5)));

// A lost first packet of TCP costs a second by itself, so one try in several is slower.
test("a late joiner plays within two seconds", { timeout }, async (t) => {
    const network = new Network(t);
    const server = await startServer(network);
    const start = (/** @type {import("./network.js").Machine} */ machine, /** @type {string[]} */ ...flags) =>
        machine.start([...linux, ...botFlags, ...flags], server.trust);
    const invitation = await start(await network.add(bad), "--host", server.url, "--seed", "1").printed("invite");
    for (let guests = 0; guests < 2; ++guests) start(await network.add(bad), "--join", invitation);
    const machine = await network.add(bad);

    const times = [];
    while (times.length < 20) {
        await sleep(1000);
        const late = start(machine, "--join", invitation);
        await late.hears(entered);
        times.push(Math.round(performance.now() - late.began));
        await late.stop();
    }
    times.sort((a, b) => a - b);
    t.diagnostic(`from the start of the program: ${times.join(", ")} ms`);
    assert.ok(times[15] <= 2000);
});
