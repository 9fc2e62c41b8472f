// HTML in which all text is escaped, unless it is markup already.

export class Markup {
    /** @param {string} text */
    constructor(text) {
        this.text = text;
    }
}

/** @typedef {string | Markup | (string | Markup)[]} Part */

/**
 * @param {Part} part
 * @returns {string}
 */
function escaped(part) {
    if (Array.isArray(part)) return part.map(escaped).join("");
    return part instanceof Markup ? part.text : part.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/**
 * The tag of a template.
 * @param {TemplateStringsArray} pieces
 * @param {Part[]} parts
 */
export function markup(pieces, ...parts) {
    return new Markup(String.raw({ raw: pieces }, ...parts.map(escaped)));
}

/**
 * A line of Markdown, of which only `code` is understood.
 * @param {string} line
 */
export function prose(line) {
    return markup`${line.split("`").map((piece, index) => (index % 2 ? markup`<code>${piece}</code>` : piece))}`;
}

const keywords =
    "auto bool break case char class const constexpr continue default double else enum false float for if int " +
    "namespace nullptr return static static_cast struct switch template true using void while";

const tokens = new RegExp(
    Object.entries({
        comment: /\/\/.*|\/\*[\s\S]*?\*\//.source,
        string: /R"\([\s\S]*?\)"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|(?<=#include )<.*>/.source,
        number: /\b\d[\w.']*/.source,
        keyword: `#\\w+|\\b(?:${keywords.replaceAll(" ", "|")})\\b`,
        type: /\b[A-Z]\w*/.source,
    })
        .map(([kind, pattern]) => `(?<${kind}>${pattern})`)
        .join("|"),
    "g",
);

/**
 * C++, with a class on each token that has a colour.
 * @param {string} source
 */
export function highlighted(source) {
    const parts = [];
    let end = 0;
    for (const { 0: token, index, groups = {} } of source.matchAll(tokens)) {
        const kind = Object.keys(groups).filter((name) => groups[name] !== undefined);
        parts.push(source.slice(end, index), markup`<span class="${kind}">${token}</span>`);
        end = index + token.length;
    }
    return markup`${parts}${source.slice(end)}`;
}
