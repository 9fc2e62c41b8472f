// Reads the grades and the examples from docs/examples.md.

/** @typedef {{ name: string, shows: string, controls: string }} Example */
/** @typedef {{ title: string, examples: Example[] }} Grade */

/**
 * Each heading that has a table of examples under it is a grade.
 * @param {string} markdown
 * @returns {Grade[]}
 */
export function gradesIn(markdown) {
    return markdown
        .split(/^## /m)
        .slice(1)
        .map((section) => {
            const [title, ...lines] = section.split("\n").map((line) => line.trim());
            return { title, examples: lines.filter((line) => line.startsWith("| [")).map(exampleIn) };
        })
        .filter((grade) => grade.examples.length > 0);
}

/** @param {string} row */
function exampleIn(row) {
    const cells = /^\| \[([\w-]+)\]\(\.\.\/examples\/\1\/main\.cpp\) \| ([^|]+) \| ([^|]+) \|$/.exec(row);
    if (!cells) {
        const form = "| [NAME](../examples/NAME/main.cpp) | what it shows | its controls |";
        throw new Error(`docs/examples.md: cannot read the row '${row}'; write it as '${form}'`);
    }
    return { name: cells[1], shows: cells[2], controls: cells[3] };
}
