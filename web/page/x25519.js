// X25519 by noble's Montgomery ladder. Its ready-made `x25519` has the same, and also all of the Edwards curve, a
// third of network.js, only to be quicker at making many public keys.

import { pow } from "@noble/curves/abstract/modular.js";
import { montgomery } from "@noble/curves/abstract/montgomery.js";

const P = 2n ** 255n - 19n;

export const x25519 = montgomery({
    P,
    type: "x25519",
    powPminus2: (x) => pow(x, P - 2n, P),
    // decodeScalar25519 of RFC 7748.
    adjustScalarBytes: (bytes) => {
        bytes[0] &= 248;
        bytes[31] = (bytes[31] & 127) | 64;
        return /** @type {Uint8Array<ArrayBuffer>} */ (bytes);
    },
});
