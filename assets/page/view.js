// Shows each document that the server sends: its elements, its motion, its focus and its scrolling.

import { all, one, patch } from "./dom.js";
import { fit } from "./fit.js";

/** In milliseconds: a move, and chips that find their groups. The server waits as long for each. */
const SLIDE = { move: 450, regroup: 900 };

/**
 * @param {HTMLElement} seat
 * @returns {Map<string | undefined, { piece: HTMLElement, x: number, y: number }>}
 */
function placesOfPieces(seat) {
	const places = new Map();
	for (const piece of all(".stage [data-piece]", seat)) {
		const { x, y } = piece.getBoundingClientRect();
		const stage = piece.closest(".stage")?.getBoundingClientRect() ?? { x: 0, y: 0 };
		places.set(piece.dataset.piece, { piece, x: x - stage.x, y: y - stage.y });
	}
	return places;
}

/**
 * @param {HTMLElement} seat
 * @returns {string} Pieces do not slide when this changes, since they might start outside the stage.
 * Only a wall's stage changes its height by much.
 */
function settingOfPieces(seat) {
	const [width, height] = [
		one(".stage", seat)?.clientWidth,
		one(".wall .stage", seat)?.clientHeight,
	];
	return [one("h1", seat)?.textContent, width, height].join();
}

/**
 * Each piece slides from where it was to where it now is.
 * @param {ReturnType<typeof placesOfPieces>} before
 * @param {HTMLElement} seat
 */
function slidePieces(before, seat) {
	const duration = one(".acting", seat) ? SLIDE.move : SLIDE.regroup;
	for (const [name, { piece, x, y }] of placesOfPieces(seat)) {
		const was = before.get(name);
		if (was && Math.hypot(was.x - x, was.y - y) > 1) {
			const translate = [`${was.x - x}px ${was.y - y}px`, "0 0"];
			piece.animate({ translate }, { duration, easing: "ease-in-out" });
		}
	}
}

export class View {
	#seat;
	/** What was last seen of the things that call for the focus or a scroll when they change. */
	#seen = { screen: "", pointed: "", statuses: [""] };
	/** A row that the mouse is on must not scroll from under it. */
	isLedByMouse = false;
	/** The timer that ends the settling, and how long to settle again when the tap is answered. */
	#settling = { timer: 0, again: 0 };

	/** @param {HTMLElement} seat */
	constructor(seat) {
		this.#seat = seat;
	}

	/** @returns {HTMLElement | null} */
	get screen() {
		return one(".screen", this.#seat);
	}

	/** @param {Tree} tree */
	show(tree) {
		const places = placesOfPieces(this.#seat);
		const setting = settingOfPieces(this.#seat);
		patch(this.#seat, [tree]);
		const screen = /** @type {HTMLElement} */ (this.screen);
		fit(screen);
		document.title = `${one("h1", screen)?.textContent}`;
		if (screen.hasAttribute("data-motion") && settingOfPieces(this.#seat) === setting)
			slidePieces(places, this.#seat);
		const dialog = screen.querySelector("dialog");
		if (dialog && !dialog.open) dialog.showModal();
		this.#follow(screen);
	}

	/**
	 * Takes no tap for a while, since the second half of a double tap would land on the next screen.
	 * @param {number} time In milliseconds.
	 */
	settle(time) {
		clearTimeout(this.#settling.timer);
		this.#seat.classList.add("settling");
		const timer = setTimeout(() => this.#seat.classList.remove("settling"), time);
		this.#settling = { timer, again: time };
	}

	/** On a slow network, the next screen may arrive just as an impatient finger taps again. */
	tapWasTaken() {
		if (this.#settling.again) this.settle(this.#settling.again);
		this.#settling.again = 0;
	}

	clear() {
		this.#seat.replaceChildren();
		this.#seen.screen = "";
	}

	refit() {
		// A phone's keyboard covers part of the page, and only this says how much.
		if (visualViewport?.scale === 1) this.#seat.style.height = `${visualViewport.height}px`;
		if (this.screen) fit(this.screen);
		one("input:focus", this.#seat)?.scrollIntoView({ block: "nearest" });
	}

	/** @param {HTMLElement} screen */
	#follow(screen) {
		const main = /** @type {HTMLElement} */ (one("main", screen));
		const [pointed, statuses] = [one(".menu .pointed", main), all(".status, .remark", main)];
		const before = this.#seen;
		this.#seen = {
			screen: `${screen.dataset.screen}`,
			pointed: pointed?.dataset.tap ?? "",
			statuses: statuses.map((it) => it.textContent),
		};
		const news = statuses.find(
			(it, index) => it.textContent && it.textContent !== before.statuses[index],
		);
		// A menu under a field offers things to put in it, so the field is what must be seen.
		const field = pointed && one("input", main);
		if (this.#seen.screen !== before.screen) {
			main.scrollTop = 0;
			if (!field && !pointed?.closest(".answers, .decoration")) {
				pointed?.scrollIntoView({ block: "nearest" });
			}
		} else if (field && this.#seen.pointed !== before.pointed) {
			field.scrollIntoView({ block: "center" });
		} else if (news) {
			if (!one(".menu.decoration", main)) news.scrollIntoView({ block: "nearest" });
		} else if (this.#seen.pointed !== before.pointed && !this.isLedByMouse) {
			pointed?.scrollIntoView({ block: "nearest" });
		}
		// The arrows scroll whatever has the focus, and a screen reader starts from there.
		if (document.activeElement === document.body) main.focus({ preventScroll: true });
	}
}
