// The cells as the server last sent them.

/**
 * The cell after a wide character has no text and no width.
 * @typedef {{ text: string, width: number, pen: Pen }} Cell
 */

/** @type {Cell} */
const BLANK = { text: " ", width: 1, pen: [null, null, 0] };

export class Grid {
	/** @type {Cell[][]} */
	rows = [];
	/**
	 * The rows that have yet to be painted.
	 * @type {Set<number>}
	 */
	changed = new Set();

	/** @returns {Pair} */
	get size() {
		return [this.rows[0]?.length ?? 0, this.rows.length];
	}

	/** @param {Pair} size */
	clear([columns, rows]) {
		this.rows = Array.from({ length: rows }, () => Array(columns).fill(BLANK));
	}

	/** @param {Run} run */
	write([column, y, characters, pen]) {
		const row = this.rows[y] ?? [];
		/** @type {[string, number][]} */
		const written =
			typeof characters === "string" ? Array.from(characters, (text) => [text, 1]) : [characters];
		let x = column;
		for (const [text, width] of written) {
			row.fill({ text: "", width: 0, pen }, x + 1, x + width);
			row[x] = { text, width, pen };
			x += width;
		}
		// As in a terminal, the rest of a wide character goes with its start.
		if (row[x]?.width === 0) row[x] = BLANK;
		this.changed.add(y);
	}
}
