// Measures a test's own network. With no argument it echoes datagrams; with an address it times 2,000 echoes from there.

import { createSocket } from "node:dgram";
import { setTimeout as sleep } from "node:timers/promises";

const [port, count, address] = [7, 2000, process.argv[2]];
const socket = createSocket("udp4");

if (address === undefined) {
    socket.on("message", (bytes, from) => socket.send(bytes, from.port, from.address));
    socket.bind(port, () => console.log(`port=${port}`));
} else {
    /** @type {number[]} */
    const trips = [];
    socket.on("message", (bytes) => trips.push(performance.now() - Number(bytes)));
    for (let sent = 0; sent < count; ++sent, await sleep(10)) socket.send(`${performance.now()}`, port, address);
    await sleep(500);
    trips.sort((a, b) => a - b);
    const [least, median, most] = [0.01, 0.5, 0.99].map((part) => trips[Math.floor(part * trips.length)]);
    console.log(`trips=${JSON.stringify({ least, median, most, lostEachWay: 1 - Math.sqrt(trips.length / count) })}`);
    socket.close();
}
