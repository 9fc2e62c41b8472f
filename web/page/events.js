// What has happened since the game last asked. platform/web/web_platform.cpp has the other half.

export const Kind = {
    key: 0,
    button: 1,
    padControl: 2,
    pointer: 3,
    wheel: 4,
    typed: 5,
    composing: 6,
    finger: 7,
    padPlugged: 8,
    blur: 9,
    editKey: 10,
    layout: 11,
};

/** @typedef {{ kind: number, code?: number, device?: number, x?: number, y?: number, text?: string }} PageEvent */
/** @typedef {(event: PageEvent) => void} Report */
