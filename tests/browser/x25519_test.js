// The page's key exchange, beside Node's own, which is OpenSSL's. It needs no browser.

import assert from "node:assert/strict";
import { diffieHellman, generateKeyPairSync } from "node:crypto";
import { test } from "node:test";
import { x25519 } from "../../web/page/x25519.js";

function keyPair() {
    const pair = generateKeyPairSync("x25519");
    const { d = "", x = "" } = pair.privateKey.export({ format: "jwk" });
    return { ...pair, secret: Buffer.from(d, "base64url"), shown: Buffer.from(x, "base64url") };
}

test("keys and shared secrets are OpenSSL's, whatever the bits that are clamped @short", () => {
    const [own, theirs] = [keyPair(), keyPair()];
    const shared = diffieHellman({ privateKey: own.privateKey, publicKey: theirs.publicKey });
    const unclamped = Buffer.from(own.secret);
    unclamped[0] ^= 0b0000_0111;
    unclamped[31] ^= 0b1100_0000;
    for (const secret of [own.secret, unclamped]) {
        assert.deepEqual(Buffer.from(x25519.getPublicKey(secret)), own.shown);
        assert.deepEqual(Buffer.from(x25519.getSharedSecret(secret, theirs.shown)), shared);
    }
});

test("a public key that would fix the result is refused @short", () => {
    for (const low of [0, 1]) {
        const key = Uint8Array.from({ length: 32 }, (_, at) => (at === 0 ? low : 0));
        assert.throws(() => x25519.getSharedSecret(keyPair().secret, key), /invalid/);
    }
});
