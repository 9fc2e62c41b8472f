// The programs that a test starts. All are ended with it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { until } from "../browser/until.js";

export class Program {
    out = "";
    err = "";
    /** When it was started, on `performance.now()`. */
    began = performance.now();

    /**
     * @param {import("node:test").TestContext} test
     * @param {string[]} command
     * @param {Record<string, string>} [env] More of the environment.
     */
    constructor(test, command, env) {
        this.command = command;
        // Its input stays open, since wirefilter ends along with that.
        this.child = spawn(command[0], command.slice(1), { env: { ...process.env, ...env } });
        this.child.stdout.on("data", (text) => {
            this.out += text;
        });
        this.child.stderr.on("data", (text) => {
            this.err += text;
        });
        /** Its exit status. @type {Promise<number | null>} */
        this.ended = once(this.child, "exit").then(async ([status]) => {
            await new Promise((resolve) => setTimeout(resolve, 100)); // for its last lines
            return status;
        });
        test.after(() => this.stop());
    }

    get log() {
        return `${this.command.join(" ")}\n${this.out}${this.err}`;
    }

    /**
     * Waits for a line `NAME=VALUE` on standard output.
     * @param {string} name
     */
    printed(name) {
        return until(
            () => this.out.match(new RegExp(`^${name}=(\\S+)\\s`, "m"))?.[1],
            () => `no ${name}= from ${this.log}`,
        );
    }

    /** @param {RegExp} words On standard error. */
    hears(words) {
        return until(
            () => this.err.match(words),
            () => `no ${words} from ${this.log}`,
        );
    }

    stop() {
        this.child.kill("SIGCONT");
        this.child.kill();
        return this.ended;
    }
}
