// The gallery's two kinds of page: the index, and an example beside its source.

import { highlighted, markup, prose } from "./markup.js";

/**
 * An example, and what the build has made of it.
 * @typedef {import("./listing.js").Example & { source: string, plays: boolean, pictured: boolean }} Exhibit
 */

/**
 * @param {string} title
 * @param {string} top The way to the gallery's own folder.
 * @param {import("./markup.js").Markup} body
 */
function page(title, top, body) {
    return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<meta name="color-scheme" content="dark" />
<title>${title}</title>
<link rel="icon" href="data:," />
<link rel="stylesheet" href="${top}gallery.css" />
</head>
${body}
</html>
`.text;
}

/** @param {string} source */
function lengthOf(source) {
    return `${source.trimEnd().split("\n").length} lines`;
}

/** @param {Exhibit} exhibit */
function card({ name, shows, source, plays, pictured }) {
    const picture = markup`<img src="${name}/thumbnail.png" alt="" width="640" height="360" loading="lazy" />`;
    return markup`<li><a class="card" href="${name}/">
<div class="screen">${pictured ? picture : "No picture"}</div>
<h3>${name} <small>${plays ? "" : "desktop only · "}${lengthOf(source)}</small></h3>
<p>${prose(shows)}</p>
</a></li>
`;
}

/** @param {{ title: string, exhibits: Exhibit[] }[]} grades */
export function indexPage(grades) {
    const anchor = (/** @type {string} */ title) => title.toLowerCase().replaceAll(" ", "-");
    const sections = grades.map(
        ({ title, exhibits }) => markup`<section id="${anchor(title)}">
<h2>${title}</h2>
<ul>${exhibits.map(card)}</ul>
</section>
`,
    );
    const body = markup`<body class="index">
<header>
<h1>Rondo <span>examples</span></h1>
<p class="lead">Each is one file of C++, the same on a desktop and here. Pick one to play it beside its source.</p>
<nav>${grades.map(({ title }) => markup`<a href="#${anchor(title)}">${title}</a>`)}</nav>
</header>
<main>${sections}</main>
</body>`;
    return page("Rondo examples", "", body);
}

/**
 * @param {Exhibit} exhibit
 * @param {Exhibit} [before]
 * @param {Exhibit} [after]
 */
export function examplePage({ name, shows, controls, source, plays, pictured }, before, after) {
    const picture = pictured ? markup`<img src="thumbnail.png" alt="A frame of ${name}" />` : "No picture";
    // A game in a frame leaves the keys to the page around it, until it is given them.
    const game = markup`<iframe src="play.html" title="${name}" allow="fullscreen; gamepad" onload="this.contentWindow.focus()"></iframe>`;
    const here = plays
        ? markup`<a href="play.html">Play in the whole window</a>`
        : "It does not run here: it needs a library that was not built for the browser.";
    const body = markup`<body class="example">
<nav>
<a href="../">Rondo examples</a>
${before ? markup`<a href="../${before.name}/" rel="prev">← ${before.name}</a>` : ""}
${after ? markup`<a href="../${after.name}/" rel="next">${after.name} →</a>` : ""}
</nav>
<main>
<section>
<div class="screen">${plays ? game : picture}</div>
<h1>${name}</h1>
<p>${prose(shows)}.</p>
<dl>
<dt>Controls</dt><dd>${prose(controls)}</dd>
<dt>On a desktop</dt><dd><code>./dev run ${name}</code></dd>
<dt>In a browser</dt><dd>${here}</dd>
</dl>
</section>
<figure>
<figcaption>examples/${name}/main.cpp <small>${lengthOf(source)}</small></figcaption>
<pre><code>${highlighted(source)}</code></pre>
</figure>
</main>
</body>`;
    return page(`${name} · Rondo examples`, "../", body);
}
