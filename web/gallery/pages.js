// The gallery's two kinds of page: the index, and an example beside its source.

import { highlighted, markup, prose } from "./markup.js";

/**
 * An example, and what the build has made of it. Paths are from the gallery's folder, and `picture` may be empty.
 * @typedef {import("./listing.js").Example & { source: string, plays: boolean, picture: string }} Exhibit
 */

/**
 * @param {string} title
 * @param {string} style The style sheet's address.
 * @param {import("./markup.js").Markup} body
 */
function page(title, style, body) {
    return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<meta name="color-scheme" content="dark" />
<title>${title}</title>
<link rel="icon" href="data:," />
<link rel="stylesheet" href="${style}" />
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
function card({ name, shows, source, plays, picture }) {
    const image = markup`<img src="${picture}" alt="" width="640" height="360" loading="lazy" />`;
    return markup`<li><a class="card" href="${name}/">
<div class="screen">${picture ? image : "No picture"}</div>
<h3>${name} <small>${plays ? "" : "desktop only · "}${lengthOf(source)}</small></h3>
<p>${prose(shows)}</p>
</a></li>
`;
}

/**
 * @param {string} style
 * @param {{ title: string, exhibits: Exhibit[] }[]} grades
 */
export function indexPage(style, grades) {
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
    return page("Rondo examples", style, body);
}

/**
 * @param {string} style
 * @param {Exhibit} exhibit
 * @param {Exhibit} [before]
 * @param {Exhibit} [after]
 */
export function examplePage(style, { name, shows, controls, source, plays, picture }, before, after) {
    const image = picture ? markup`<img src="../${picture}" alt="A frame of ${name}" />` : "No picture";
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
<div class="screen">${plays ? game : image}</div>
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
    return page(`${name} · Rondo examples`, `../${style}`, body);
}
