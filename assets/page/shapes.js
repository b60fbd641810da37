// Blocks, lines and discs. A font would leave seams between them.

/** @typedef {{ x: number, y: number, width: number, height: number }} Box */
/** @typedef {[left: number, top: number, right: number, bottom: number]} Edges As parts of a cell. */

/** By the sum of their quarters: 1 and 2 above, 4 and 8 below. */
const QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
/** By their height in eighths. */
const BARS = " ▁▂▃▄▅▆▇";
/**
 * The arms to the left, up, right and down: 1 is light and 2 heavy.
 * @type {Record<string, string>}
 */
const LINES = Object.fromEntries(
	`─1010 │0101 ┌0011 ┐1001 └0110 ┘1100 ├0111 ┤1101 ┬1011 ┴1110 ┼1111 ━2020 ┃0202 ┏0022 ┓2002
   ┗0220 ┛2200 ┣0222 ┫2202 ╋2222 ┿2121 ╂1212`
		.split(/\s+/)
		.map((entry) => [entry.slice(0, 1), entry.slice(1)]),
);
/**
 * The way that each one's arms go from the middle of its cell.
 * @type {Record<string, Pair>}
 */
const CORNERS = { "╭": [1, 1], "╮": [-1, 1], "╰": [1, -1], "╯": [-1, -1] };
/** @type {Record<string, Edges[]>} */
const STROKES = {
	"▮": [[0.2, 0.15, 0.8, 0.85]],
	"═": [0.42, 0.53].map((top) => [0, top, 1, top + 0.05]),
	"┊": [0, 0.25, 0.5, 0.75].map((top) => [0.44, top, 0.56, top + 0.1]),
};
/** A disc's width in cells, beside another and with room on both sides. */
const DISC = { crowded: 0.94, alone: 1.6 };

/**
 * @param {string} text
 * @returns {boolean}
 */
export function isShape(text) {
	return /^[\u2500-\u259f●○▮]$/.test(text);
}

/** One cell to draw in. Its box is in whole device pixels. */
export class Stencil {
	#brush;
	#box;
	#hairline;

	/**
	 * @param {CanvasRenderingContext2D} brush
	 * @param {Box} box
	 */
	constructor(brush, box) {
		this.#brush = brush;
		this.#box = box;
		this.#hairline = Math.max(1, Math.round(box.width / 9));
	}

	/**
	 * @param {string} text
	 * @param {keyof typeof DISC} company
	 * @returns {boolean} Whether it is a shape that is drawn here.
	 */
	draw(text, company) {
		const [quarters, eighths] = [QUARTERS.indexOf(text), BARS.indexOf(text)];
		if (quarters > 0) {
			for (const bit of [0, 1, 2, 3].filter((bit) => quarters & (1 << bit))) {
				const [x, y] = [(bit % 2) / 2, (bit >> 1) / 2];
				this.fill([x, y, x + 0.5, y + 0.5]);
			}
		} else if (eighths > 0) this.fill([0, 1 - eighths / 8, 1, 1]);
		else if (LINES[text]) this.#lines(LINES[text]);
		else if (CORNERS[text]) this.#corner(CORNERS[text]);
		else if (STROKES[text]) for (const stroke of STROKES[text]) this.fill(stroke);
		else if (text === "●" || text === "○") this.#disc(text, DISC[company]);
		else return false;
		return true;
	}

	/** @param {Edges} edges Neighbours round them alike. */
	fill([left, top, right, bottom]) {
		const { x, y, width, height } = this.#box;
		const [x0, x1] = [Math.round(left * width), Math.round(right * width)];
		const [y0, y1] = [Math.round(top * height), Math.round(bottom * height)];
		this.#brush.fillRect(x + x0, y + y0, x1 - x0 || 1, y1 - y0 || 1);
	}

	/**
	 * @param {number} thickness
	 * @returns {Pair} Where lines so thick start, to run through the middle.
	 */
	#middle(thickness) {
		return [(this.#box.width - thickness) >> 1, (this.#box.height - thickness) >> 1];
	}

	/** @param {string} arms */
	#lines(arms) {
		const { x, y, width, height } = this.#box;
		const brush = this.#brush;
		for (const [side, weight] of Array.from(arms, Number).entries()) {
			const thickness = weight * this.#hairline;
			const [left, top] = this.#middle(thickness);
			if (side === 0) brush.fillRect(x, y + top, left + thickness, thickness);
			if (side === 1) brush.fillRect(x + left, y, thickness, top + thickness);
			if (side === 2) brush.fillRect(x + left, y + top, width - left, thickness);
			if (side === 3) brush.fillRect(x + left, y + top, thickness, height - top);
		}
	}

	/** @param {Pair} way */
	#corner([across, down]) {
		const [brush, box] = [this.#brush, this.#box];
		const [left, top] = this.#middle(this.#hairline);
		const x = box.x + left + this.#hairline / 2;
		const y = box.y + top + this.#hairline / 2;
		const side = across > 0 ? box.x + box.width : box.x;
		brush.lineWidth = this.#hairline;
		brush.beginPath();
		brush.moveTo(x, down > 0 ? box.y + box.height : box.y);
		brush.arcTo(x, y, side, y, Math.abs(side - x));
		brush.stroke();
	}

	/**
	 * @param {string} text
	 * @param {number} cells
	 */
	#disc(text, cells) {
		const { x, y, width, height } = this.#box;
		const brush = this.#brush;
		brush.lineWidth = (cells * width) / 8;
		brush.beginPath();
		brush.arc(x + width / 2, y + height / 2, (cells * width - brush.lineWidth) / 2, 0, 2 * Math.PI);
		brush.stroke();
		if (text === "●") brush.fill();
	}
}
