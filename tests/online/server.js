// A relay and Arena's site behind nginx, set up by the very lines of docs/relay.md.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { until } from "../browser/until.js";

const root = resolve(import.meta.dirname, "../..");
export const build = `${root}/build`;

/**
 * Makes an authority, and a certificate from it for one address and for localhost.
 * @param {string} folder
 * @param {string} address
 */
function certify(folder, address) {
    const request = (/** @type {string} */ words) =>
        execFileSync("openssl", `req -x509 -days 2 -nodes ${words}`.split(" "), { cwd: folder, stdio: "pipe" });
    request("-newkey rsa:2048 -subj /CN=authority -keyout authority.key -out authority.pem");
    request(
        "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=server -CA authority.pem -CAkey authority.key " +
            `-addext subjectAltName=IP:${address},DNS:localhost -addext basicConstraints=CA:FALSE -keyout privkey.pem -out fullchain.pem`,
    );
}

/**
 * @param {import("./network.js").Network} network
 * @param {string[]} flags More for the relay.
 */
export async function startServer({ server, folder }, ...flags) {
    const manual = readFileSync(`${root}/docs/relay.md`, "utf8");
    const command = manual.match(/^rondo (relay .*--udp .*)$/m)?.[1];
    const site = manual.match(/^```nginx\n([^`]*)```/m)?.[1];
    assert.ok(command && site, "docs/relay.md no longer shows how to run a relay behind nginx");

    certify(folder, server.address);
    const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${folder};`);
    writeFileSync(
        `${folder}/nginx.conf`,
        `daemon off; master_process off; pid ${folder}/nginx.pid; error_log stderr; events {}
        http {
            include /etc/nginx/mime.types; access_log off; ssl_protocols TLSv1.2 TLSv1.3; ${temporary.join(" ")}
            ${site.replaceAll("/etc/ssl/example.com", folder).replace("/var/www/game", `${build}/site/arena`)}
        }`,
    );
    const relay = server.start([`${build}/release/bin/rondo`, ...command.split(" "), ...flags]);
    const nginx = server.start(["nginx", "-e", "stderr", "-c", `${folder}/nginx.conf`]);
    await relay.printed("relay");
    await until(
        () => existsSync(`${folder}/nginx.pid`),
        () => nginx.log,
    );
    return {
        relay,
        url: `wss://${server.address}/relay`,
        site: `https://${server.address}/`,
        /** The environment of a desktop that trusts it. */
        trust: { SSL_CERT_FILE: `${folder}/authority.pem` },
    };
}
