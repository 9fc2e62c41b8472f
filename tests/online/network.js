// A server and some players' machines, each a network namespace that this makes. Nothing else can be reached from them.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { until } from "../browser/until.js";
import { Program } from "./programs.js";

/**
 * What a machine's link does to each packet, in each direction: milliseconds, plus or minus `jitter`, and a percentage.
 * @typedef {{ delay: number, jitter: number, loss: number }} Faults
 */

const ip = (/** @type {string} */ words) => execFileSync("ip", words.split(" "), { stdio: "pipe" });
const macOf = (/** @type {number} */ number) => `02:00:00:00:00:${number.toString(16).padStart(2, "0")}`;

const ethernetHeader = 14;

let made = 0;

export class Machine {
    /**
     * @param {import("node:test").TestContext} test
     * @param {number} number
     */
    constructor(test, number) {
        this.test = test;
        this.name = `rondo-${process.pid}-${++made}`;
        this.address = `192.0.2.${number}`;
        /** What runs a command there. */
        this.prefix = ["ip", "netns", "exec", this.name];
        ip(`netns add ${this.name}`);
        test.after(() => ip(`netns delete ${this.name}`));
        this.ip("link set lo up");
    }

    /** @param {string} words */
    ip(words) {
        ip(`-n ${this.name} ${words}`);
    }

    /** The bytes of the IP packets that the kernel has sent and received on its link, and the time in seconds. */
    traffic() {
        const devices = JSON.parse(String(ip(`-n ${this.name} -json -statistics link`)));
        const { tx, rx } = devices.find((/** @type {{ ifname: string }} */ { ifname }) => ifname !== "lo").stats64;
        const [sent, received] = [tx, rx].map(({ bytes, packets }) => bytes - ethernetHeader * packets);
        return { sent, received, time: performance.now() / 1000 };
    }

    /**
     * @param {string[]} command
     * @param {Record<string, string>} [env]
     */
    start(command, env) {
        return new Program(this.test, [...this.prefix, ...command], env);
    }
}

export class Network {
    /** @type {{ machine: Machine, device: string, number: number }[]} */
    #ports = [];

    /** @param {import("node:test").TestContext} test */
    constructor(test) {
        this.test = test;
        /** For the test's own files. */
        this.folder = mkdtempSync(`${tmpdir()}/online-`);
        process.on("exit", () => rmSync(this.folder, { recursive: true, force: true }));
        this.server = new Machine(test, 1);
        this.server.ip("link add hub type bridge");
        this.#plug(this.server, "hub");
    }

    /**
     * Another machine. Its link is a pair of taps with wirefilter between them, which needs no netem in the kernel.
     * @param {Faults} faults
     */
    async add({ delay, jitter, loss }) {
        const number = this.#ports.length + 1;
        const { server } = this;
        const [near, far, socket] = [`near${number}`, `far${number}`, `${this.folder}/switch${number}`];
        for (const tap of [near, far]) server.ip(`tuntap add ${tap} mode tap`);
        server.ip(`link set ${near} master hub up`);
        const hub = server.start(["vde_switch", "--hub", "--tap", far, "--sock", socket]);
        await until(
            () => existsSync(`${socket}/ctl`) && this.#isOpen(far),
            () => hub.log,
        );
        const shape = ["-d", `${delay}+${jitter}`, "-l", `${loss}`];
        const filter = server.start(["wirefilter", "-v", `${socket}:tap://${near}`, ...shape]);
        await until(
            () => this.#isOpen(near),
            () => filter.log,
        );
        const machine = new Machine(this.test, number);
        server.ip(`link set ${far} netns ${machine.name}`);
        this.#plug(machine, far);
        return machine;
    }

    /** @param {string} tap Whether a program has opened it. */
    #isOpen(tap) {
        this.server.ip(`link set ${tap} up`);
        return String(ip(`-n ${this.server.name} link show ${tap}`)).includes("LOWER_UP");
    }

    /**
     * Each is told the others' hardware addresses, since a lost ARP packet would cost a second.
     * @param {Machine} machine
     * @param {string} device
     */
    #plug(machine, device) {
        const port = { machine, device, number: this.#ports.length + 1 };
        // An IPv6 address would come a second later, and Chromium takes that for a change of network.
        machine.ip(`link set ${device} addrgenmode none`);
        machine.ip(`link set ${device} address ${macOf(port.number)} up`);
        machine.ip(`address add ${machine.address}/24 dev ${device}`);
        for (const other of this.#ports) {
            for (const [at, of] of [
                [port, other],
                [other, port],
            ]) {
                at.machine.ip(`neighbour add ${of.machine.address} lladdr ${macOf(of.number)} dev ${at.device}`);
            }
        }
        this.#ports.push(port);
    }
}
