// Paints the grid on the canvas, with every cell on whole device pixels.

import { CONTRAST, Palette } from "./palette.js";
import { isShape, Stencil } from "./shapes.js";

/** @import { Cell, Grid } from "./grid.js" */
/** @import { Box, Edges } from "./shapes.js" */

/** Cells are as large as leaves room for so many. */
const WANTED = { columns: 64, rows: 30 };
/** In CSS pixels. It gives letters of about 14px. */
const NARROWEST_CELL = 8.5;
const FONT = 'ui-monospace, Menlo, "Cascadia Mono", Consolas, "DejaVu Sans Mono", monospace';
/** In cell widths, for the usual monospaced font. */
const FONT_SIZE = 1 / 0.61;
/** As a part of a cell's height. */
const BASELINE = 0.77;
/** @type {Edges} */
const UNDERLINE = [0, 0.88, 1, 0.93];
const MARKS = { bold: 1, underlined: 2, reversed: 4 };

export class Painter {
	#canvas;
	#brush;
	#grid;
	#palette = new Palette();
	/** In device pixels. A cell is twice as tall. */
	#cell = 1;
	#isDue = false;
	#isWholeDue = true;

	/**
	 * @param {HTMLCanvasElement} canvas
	 * @param {Grid} grid
	 */
	constructor(canvas, grid) {
		this.#canvas = canvas;
		this.#brush = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
		this.#grid = grid;
	}

	/**
	 * Takes the size of `stage`, and the page's colours, as they now are.
	 * @param {HTMLElement} stage
	 * @returns {Pair} The columns and rows that fit.
	 */
	fit(stage) {
		const { width, height } = stage.getBoundingClientRect();
		const canvas = this.#canvas;
		canvas.width = Math.floor(width * devicePixelRatio);
		canvas.height = Math.floor(height * devicePixelRatio);
		canvas.style.width = `${canvas.width / devicePixelRatio}px`;
		canvas.style.height = `${canvas.height / devicePixelRatio}px`;
		const largest = Math.min(canvas.width / WANTED.columns, canvas.height / WANTED.rows / 2);
		this.#cell = Math.max(Math.floor(largest), Math.round(NARROWEST_CELL * devicePixelRatio));
		this.#palette = new Palette();
		this.#isWholeDue = true;
		this.#paint();
		return [Math.floor(canvas.width / this.#cell), Math.floor(canvas.height / this.#cell / 2)];
	}

	/** @param {"whole" | "changes"} what */
	paintSoon(what) {
		this.#isWholeDue ||= what === "whole";
		if (!this.#isDue) {
			this.#isDue = true;
			requestAnimationFrame(() => this.#paint());
		}
	}

	/**
	 * @param {MouseEvent} event
	 * @returns {Pair}
	 */
	cellUnder({ clientX, clientY }) {
		const { left, top } = this.#canvas.getBoundingClientRect();
		const first = this.#box(0, 0);
		const column = ((clientX - left) * devicePixelRatio - first.x) / first.width;
		const row = ((clientY - top) * devicePixelRatio - first.y) / first.height;
		return [Math.max(0, Math.floor(column)), Math.max(0, Math.floor(row))];
	}

	/**
	 * The grid is in the middle of the canvas.
	 * @param {number} column
	 * @param {number} row
	 * @returns {Box}
	 */
	#box(column, row) {
		const [width, height] = [this.#cell, 2 * this.#cell];
		const [columns, rows] = this.#grid.size;
		const left = Math.max(0, Math.floor((this.#canvas.width - columns * width) / 2));
		const top = Math.max(0, Math.floor((this.#canvas.height - rows * height) / 2));
		return { x: left + column * width, y: top + row * height, width, height };
	}

	#paint() {
		const { rows, changed } = this.#grid;
		if (this.#isWholeDue) {
			this.#brush.clearRect(0, 0, this.#canvas.width, this.#canvas.height);
		}
		for (const [y, row] of rows.entries()) {
			if (this.#isWholeDue || changed.has(y)) {
				this.#paintRow(row, y);
			}
		}
		changed.clear();
		this.#isDue = false;
		this.#isWholeDue = false;
	}

	/**
	 * The grounds come first, since a disc may reach over its neighbours'.
	 * @param {Cell[]} row
	 * @param {number} y
	 */
	#paintRow(row, y) {
		const brush = this.#brush;
		const { y: top, height } = this.#box(0, y);
		brush.save();
		brush.beginPath();
		brush.rect(0, top, this.#canvas.width, height);
		brush.clip();
		brush.clearRect(0, top, this.#canvas.width, height);
		for (const [x, cell] of row.entries()) {
			const { ground } = this.#colours(cell);
			if (ground !== this.#palette.paper) {
				brush.fillStyle = ground;
				brush.fillRect(this.#box(x, y).x, top, this.#cell, height);
			}
		}
		for (const [x, cell] of row.entries()) {
			const isAlone = [row[x - 1], row[x + 1]].every((beside) => beside?.text === " ");
			this.#paintInk(cell, this.#box(x, y), isAlone ? "alone" : "crowded");
		}
		brush.restore();
	}

	/**
	 * @param {Cell} cell
	 * @param {Box} box
	 * @param {"alone" | "crowded"} company
	 */
	#paintInk(cell, box, company) {
		const brush = this.#brush;
		const [, , marks] = cell.pen;
		const isBlank = cell.text.trim() === "";
		if (isBlank && !(marks & MARKS.underlined)) {
			return;
		}
		brush.fillStyle = this.#colours(cell).ink;
		brush.strokeStyle = brush.fillStyle;
		const stencil = new Stencil(brush, box);
		if (marks & MARKS.underlined) stencil.fill(UNDERLINE);
		if (isBlank || stencil.draw(cell.text, company)) return;
		const room = cell.width * box.width;
		brush.font = `${marks & MARKS.bold ? "bold" : ""} ${FONT_SIZE * box.width}px ${FONT}`;
		brush.textAlign = "center";
		brush.fillText(cell.text, box.x + room / 2, box.y + Math.round(BASELINE * box.height), room);
	}

	/**
	 * @param {Cell} cell
	 * @returns {{ ink: string, ground: string }}
	 */
	#colours({ text, pen: [inkIndex, groundIndex, marks] }) {
		const palette = this.#palette;
		const ground = groundIndex === null ? palette.paper : palette.exact(groundIndex);
		let ink = palette.ink;
		if (inkIndex !== null && groundIndex !== null) {
			ink = palette.exact(inkIndex);
		} else if (inkIndex !== null) {
			ink = palette.onPaper(inkIndex, isShape(text) ? CONTRAST.shape : CONTRAST.text);
		}
		return marks & MARKS.reversed ? { ink: ground, ground: ink } : { ink, ground };
	}
}
