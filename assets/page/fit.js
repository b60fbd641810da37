// Chooses how large a board's pieces are, and a wall's letters.

import { all, one } from "./dom.js";

/** All in CSS pixels. A board that takes no taps needs only to be seen. */
const PIECE = {
	least: 12,
	seenBesideWorking: 20,
	seen: 30,
	besideWorking: 30,
	finger: 44,
	wrapped: 56,
	most: 104,
	onAWall: 220,
};
/** The least is in pixels, and the others are shares of the window's height. */
const WALL_TYPE = { least: 12, good: 1 / 30, most: 1 / 22 };
/** Where the page has to scroll anyway, the board may take this much of the window. */
const SHARE_WHEN_CROWDED = 0.6;
/** Rows wrap only if that makes their pieces this much larger. */
const WORTH_WRAPPING = 1.15;

/**
 * What each stage was last fitted for, and the height that the page then had for it.
 * @type {WeakMap<HTMLElement, { purpose: string, height: number }>}
 */
const fitted = new WeakMap();

/**
 * Leaves the largest whole number that fits in use, or else the least.
 * @param {number} least
 * @param {number} most
 * @param {(size: number) => boolean} fits It puts the size to use.
 * @returns {number}
 */
function largest(least, most, fits) {
	let [low, high] = [least, Math.floor(most)];
	while (low < high) {
		const middle = Math.ceil((low + high) / 2);
		if (fits(middle)) low = middle;
		else high = middle - 1;
	}
	fits(low);
	return low;
}

/**
 * @param {HTMLElement} stage
 * @returns {HTMLElement}
 */
function boardOf(stage) {
	return /** @type {HTMLElement} */ (stage.firstElementChild);
}

/**
 * @param {HTMLElement} stage
 * @param {number} height
 * @returns {boolean}
 */
function holdsItsBoard(stage, height) {
	const board = boardOf(stage);
	return board.offsetWidth <= stage.clientWidth && board.offsetHeight <= height;
}

/**
 * @param {HTMLElement} stage
 * @param {number} room The height that is free.
 * @param {number} most
 * @returns {number} The size of a piece.
 */
function sizePieces(stage, room, most) {
	// Its labels may make a board taller than the room. The pieces can then grow to match them.
	stage.removeAttribute("data-wraps");
	stage.style.setProperty("--piece", `${PIECE.least}px`);
	const height = Math.max(room, boardOf(stage).offsetHeight);
	const best = (/** @type {boolean} */ wraps, /** @type {number} */ limit) => {
		stage.toggleAttribute("data-wraps", wraps);
		return largest(PIECE.least, limit, (size) => {
			stage.style.setProperty("--piece", `${size}px`);
			return holdsItsBoard(stage, height);
		});
	};
	const unwrapped = best(false, most);
	if (unwrapped >= PIECE.finger) return unwrapped;
	const isTooWide = boardOf(stage).offsetWidth > stage.clientWidth;
	const wrapped = best(true, Math.min(most, PIECE.wrapped));
	const isBetter = isTooWide || wrapped >= Math.min(PIECE.finger, unwrapped * WORTH_WRAPPING);
	return isBetter ? wrapped : best(false, most);
}

/**
 * The page's main board takes the room that the words leave. If its pieces are then too small, it
 * also takes the room of the optional words, and after that the page scrolls.
 * @param {HTMLElement} stage
 * @param {HTMLElement} main
 * @param {number} most
 * @returns {number} The size of a piece.
 */
function fitStage(stage, main, most) {
	stage.style.height = "";
	stage.style.setProperty("--room", `${stage.clientWidth}px`);
	const heightOf = (/** @type {string} */ selector) =>
		all(selector, main).reduce((sum, part) => sum + part.offsetHeight, 0);
	const isInTheFlow = stage.parentElement === main && getComputedStyle(main).display === "block";
	const spare = main.clientHeight - heightOf(".before, .after") - 1;
	const [room, ...larger] = isInTheFlow
		? [spare, spare + heightOf(".after > .optional"), main.clientHeight * SHARE_WHEN_CROWDED]
		: [stage.clientHeight];
	const wanted = one(".piece", stage) ? PIECE.finger : PIECE.seen;
	let size = sizePieces(stage, room, most);
	for (const height of larger) {
		if (size < wanted && height > Math.max(room, boardOf(stage).offsetHeight)) {
			size = sizePieces(stage, height, wanted);
		}
	}
	stage.style.height = `${Math.max(room, boardOf(stage).offsetHeight)}px`;
	return size;
}

/**
 * @param {HTMLElement} screen
 * @param {HTMLElement} main
 */
function fitWall(screen, main) {
	for (const stage of all(".stage", main)) stage.style.height = "";
	const fits = (/** @type {number} */ size) => {
		screen.style.fontSize = `${size}px`;
		return main.scrollHeight <= main.clientHeight && main.scrollWidth <= main.clientWidth;
	};
	// The style sheet says what each of these leaves out, so that the rest can be large.
	for (const sparing of ["nothing", "rows", "rows words", "rows blocks"]) {
		screen.dataset.sparing = sparing;
		if (fits(innerHeight * WALL_TYPE.good)) break;
	}
	largest(WALL_TYPE.least, innerHeight * WALL_TYPE.most, fits);
}

/**
 * A board keeps its size through a game, so that no piece moves from under a finger.
 * @param {HTMLElement} screen
 */
export function fit(screen) {
	const main = /** @type {HTMLElement} */ (one("main", screen));
	const isAWall = screen.classList.contains("wall");
	if (isAWall) fitWall(screen, main);
	else screen.style.fontSize = "";
	main.style.setProperty("--window", `${main.clientHeight}px`);
	const most = isAWall ? PIECE.onAWall : PIECE.most;
	for (const stage of all(".stage", main).filter((stage) => stage.offsetParent)) {
		const around = [screen, ...all(".before, .notice, .news", screen)].map(
			(part) => part.offsetHeight,
		);
		const purpose = [
			stage.dataset.layout,
			screen.dataset.screen,
			stage.className,
			main.clientWidth,
			...around,
		].join();
		const last = fitted.get(stage);
		const stillSuits = last?.purpose === purpose && last.height <= main.clientHeight;
		if (isAWall || !stillSuits || !holdsItsBoard(stage, stage.clientHeight)) {
			fitted.set(stage, { purpose, height: main.clientHeight });
			const mayCrowd = !isAWall && stage.parentElement === main;
			if (mayCrowd) main.removeAttribute("data-crowded");
			const size = fitStage(stage, main, most);
			// The game matters more than its working, which then goes under the words.
			const least = one(".piece", stage) ? PIECE.besideWorking : PIECE.seenBesideWorking;
			if (mayCrowd && size < least && one(".working", stage)) {
				main.toggleAttribute("data-crowded");
				fitStage(stage, main, most);
			}
		}
	}
	const stage = all(".stage", main).find((stage) => one(".piece", stage));
	const size = Number.parseFloat(stage?.style.getPropertyValue("--piece") ?? "");
	screen.toggleAttribute("data-small-pieces", size < PIECE.finger);
}
