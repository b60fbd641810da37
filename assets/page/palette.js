// xterm's 256 colours, made readable on the page's own paper.

/** @typedef {number[]} Rgb */

const CUBE_START = 16;
const GREYS_START = 232;
const CUBE_LEVELS = [0, 95, 135, 175, 215, 255];
/** The first is what the Web Content Accessibility Guidelines ask of text. */
export const CONTRAST = { text: 4.5, shape: 2.5 };

/**
 * The server uses none of the first sixteen, which differ between terminals.
 * @param {number} index
 * @returns {Rgb}
 */
function xterm(index) {
	if (index >= GREYS_START) {
		return Array(3).fill(8 + 10 * (index - GREYS_START));
	}
	const place = index - CUBE_START;
	return [place / 36, place / 6, place].map((digit) => CUBE_LEVELS[Math.floor(digit) % 6] ?? 0);
}

/**
 * @param {Rgb} colour
 * @returns {number}
 */
function luminance(colour) {
	const [red = 0, green = 0, blue = 0] = colour.map((level) => (level / 255) ** 2.2);
	return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/**
 * @param {Rgb} colour
 * @returns {string}
 */
function css(colour) {
	return `rgb(${colour.map(Math.round).join(",")})`;
}

/** It takes the page's colours as they are when it is made. */
export class Palette {
	/** @type {Map<string, string>} */
	#inks = new Map();
	#style = getComputedStyle(document.body);
	paper = this.#style.backgroundColor;
	ink = this.#style.color;

	/**
	 * @param {number} index
	 * @returns {string}
	 */
	exact(index) {
		return css(xterm(index));
	}

	/**
	 * The colour, moved toward black or white until it stands out from the paper.
	 * @param {number} index
	 * @param {number} contrast
	 * @returns {string}
	 */
	onPaper(index, contrast) {
		const name = `${index} ${contrast}`;
		const known = this.#inks.get(name);
		if (known) {
			return known;
		}
		const paper = luminance(this.paper.match(/\d+/g)?.map(Number) ?? []) + 0.05;
		const far = paper > 0.5 ? 0 : 255;
		let colour = xterm(index);
		for (let step = 0; step < 30; step++) {
			const ratio = (luminance(colour) + 0.05) / paper;
			if (Math.max(ratio, 1 / ratio) >= contrast) {
				break;
			}
			colour = colour.map((level) => level + (far - level) * 0.04);
		}
		this.#inks.set(name, css(colour));
		return css(colour);
	}
}
