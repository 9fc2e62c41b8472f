// The canvas: its size in the device's pixels, its context, and fullscreen.

export class Screen {
    /** How often the context has been lost. */
    losses = 0;
    /** The canvas's pixels for each CSS pixel. */
    density = 1;
    /** How many of its pixels a notch or the system's bars cover, from the left, top, right and bottom. */
    covered = [0, 0, 0, 0];
    /** Scripts can learn the safe area only by measuring something that is laid out in it. */
    #safeArea = document.body.appendChild(document.createElement("div"));

    /** @param {HTMLCanvasElement} canvas */
    constructor(canvas) {
        const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
        if (!gl) {
            throw new Error(
                "This game needs WebGL 2, which this browser lacks or has turned off. " +
                    "Turn on hardware acceleration in its settings, or try another.",
            );
        }
        this.canvas = canvas;
        this.gl = gl;
        const insets = ["top", "right", "bottom", "left"].map((side) => `env(safe-area-inset-${side})`);
        Object.assign(this.#safeArea.style, { position: "fixed", visibility: "hidden", inset: insets.join(" ") });
        /** @type {number} */
        this.longestSide = gl.getParameter(gl.MAX_TEXTURE_SIZE);
        canvas.addEventListener("webglcontextlost", (event) => {
            event.preventDefault(); // which asks to have it back
            this.losses += 1;
        });

        // Metal and Direct3D take a `flat` value from a triangle's first corner, and emulate WebGL's last at some cost.
        // Ours are the same at every corner.
        const preferFirstVertex = () => {
            const provoking = gl.getExtension("WEBGL_provoking_vertex");
            provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
        };
        preferFirstVertex();
        canvas.addEventListener("webglcontextrestored", preferFirstVertex);
    }

    get seen() {
        return !document.hidden && this.canvas.clientWidth * this.canvas.clientHeight > 0 && !this.gl.isContextLost();
    }

    /**
     * Gives the canvas a pixel for each of the device's, and says whether that has changed, and so cleared, it. Each
     * frame asks, since no event tells of every change.
     */
    fit() {
        const { width, height, left, top, right, bottom } = this.canvas.getBoundingClientRect();
        this.density = Math.min(devicePixelRatio, this.longestSide / Math.max(width, height));
        const safe = this.#safeArea.getBoundingClientRect();
        this.covered = [safe.left - left, safe.top - top, right - safe.right, bottom - safe.bottom].map(
            (length) => Math.max(length, 0) * this.density,
        );
        const [across, down] = [Math.round(width * this.density), Math.round(height * this.density)];
        if (this.canvas.width === across && this.canvas.height === down) return false;
        Object.assign(this.canvas, { width: across, height: down });
        return true;
    }

    get fullscreen() {
        return Boolean(document.fullscreenElement);
    }

    /**
     * A browser allows it only just after a gesture, so a choice that the settings have kept does nothing.
     * @param {boolean} on
     */
    async setFullscreen(on) {
        if (on === this.fullscreen || !document.fullscreenEnabled) return;
        if (on && navigator.userActivation?.isActive === false) return;
        try {
            if (!on) return await document.exitFullscreen();
            // So that Escape pauses; holding it still leaves. The first is the standard's way, and the second Chromium's.
            await document.documentElement.requestFullscreen({ keyboardLock: "browser" });
            await navigator.keyboard?.lock(["Escape"]);
        } catch {
            // The game reads the state back, so it knows.
        }
    }
}
