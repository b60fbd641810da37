// The screen as text, for a screen reader.

import { find, make } from "./dom.js";
import { isShape } from "./shapes.js";

/** @import { Grid } from "./grid.js" */

/** In milliseconds. Changes are gathered for so long, so that motion is not read out. */
const GATHERING = 250;

export class Reader {
	#text = find("text", HTMLElement);
	#news = find("news", HTMLElement);
	#grid;
	/** @type {string[]} */
	#lines = [];
	#isDue = false;
	/** @type {Reading} */
	reading = { lettering: [], popup: null };

	/** @param {Grid} grid */
	constructor(grid) {
		this.#grid = grid;
	}

	readSoon() {
		if (!this.#isDue) {
			this.#isDue = true;
			setTimeout(() => this.#read(), GATHERING);
		}
	}

	#read() {
		this.#isDue = false;
		const lines = this.#transcribe();
		if (lines.join("\n") === this.#lines.join("\n")) {
			return;
		}
		// A line in which only a clock has moved would interrupt every second.
		const timeless = (/** @type {string} */ line) => line.replace(/\d+:\d\d|\d+ s\b/g, "");
		const known = this.#lines.map(timeless);
		const fresh = lines.filter((line) => !known.includes(timeless(line)));
		this.#lines = lines;
		this.#text.replaceChildren(...lines.map((line) => make("p", line)));
		if (fresh.length > 0) {
			this.#news.textContent = fresh.join("\n");
		}
	}

	/** @returns {string[]} */
	#transcribe() {
		const rows = this.#grid.rows.map((row) => row.map(({ text }) => (isShape(text) ? " " : text)));
		for (const [x, y, words] of this.reading.lettering) {
			rows[y]?.splice(x, 1, ` ${words} `);
		}
		const [left, top, width, height] = this.reading.popup ?? [0, 0, Infinity, Infinity];
		const shown = rows.slice(top, top + height).map((row) => row.slice(left, left + width));
		const lines = shown.map((row) => row.join("").replace(/\s+/g, " ").trim());
		return lines.filter((line) => line !== "");
	}
}
