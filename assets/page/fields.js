// Keeps the page's fields and the server's in step. The server has the last word on their text.

import { all, one } from "./dom.js";

export class Fields {
	#seat;
	#send;
	/**
	 * Each field's text, and how much of it follows the caret, as the server has them or soon will.
	 * @type {WeakMap<HTMLInputElement, { text: string, afterCaret: number }>}
	 */
	#known = new WeakMap();
	/** @type {HTMLInputElement | null} */
	#active = null;

	/**
	 * @param {HTMLElement} seat
	 * @param {Send} send
	 */
	constructor(seat, send) {
		this.#seat = seat;
		this.#send = send;
		seat.addEventListener("input", ({ target }) => {
			if (target instanceof HTMLInputElement) this.#edited(target);
		});
		seat.addEventListener("change", ({ target }) => {
			if (target instanceof HTMLSelectElement) {
				send({ Tap: Number(target.value) });
				target.blur();
			}
		});
		seat.addEventListener("focusin", ({ target }) => {
			if (!(target instanceof HTMLInputElement)) return;
			if (target !== this.#active) send({ Tap: Number(target.dataset.focus) });
			if (target.hasAttribute("data-suggested")) target.select();
		});
		seat.addEventListener("click", ({ target }) => {
			if (this.#active && target instanceof Element && target.closest(".clear")) {
				this.#active.value = "";
				this.#edited(this.#active);
				this.#active.focus();
			}
		});
	}

	/** @returns {HTMLInputElement | null} The field that typing goes to. */
	get active() {
		return one("dialog", this.#seat) ? null : this.#active;
	}

	/**
	 * Call it after each document, and whenever the server has taken more of the typing.
	 * @param {boolean} awaitsAnEdit The server's text is then out of date.
	 */
	update(awaitsAnEdit) {
		for (const select of this.#seat.querySelectorAll("select")) {
			const value = select.getAttribute("value") ?? "";
			if (select.value !== value && select !== document.activeElement) select.value = value;
		}
		for (const input of this.#seat.querySelectorAll("input")) {
			const known = this.#known.get(input);
			const [text, afterCaret] = [input.defaultValue, Number(input.dataset.afterCaret)];
			if (known && (awaitsAnEdit || (known.text === text && known.afterCaret === afterCaret)))
				continue;
			this.#known.set(input, { text, afterCaret });
			input.value = text;
			const caret = text.length - afterCaret;
			const isSelected = input === document.activeElement && input.hasAttribute("data-suggested");
			input.setSelectionRange(isSelected ? 0 : caret, caret);
		}
		const before = this.#active;
		this.#active = this.#seat.querySelector("input[data-active]");
		if (this.#active === before) return;
		// A phone's keyboard would hide a board or a list, so there the field waits for a tap.
		const wouldHide =
			matchMedia("(hover: none)").matches && all(".stage, .labels, .menu, .form, .bit").length > 0;
		if (this.active && !wouldHide) this.active.focus();
		else if (before === document.activeElement) before?.blur();
	}

	/**
	 * Only the change is sent, since the server may have taken an answer and emptied the field.
	 * @param {HTMLInputElement} input
	 */
	#edited(input) {
		const [before, after] = [[...(this.#known.get(input)?.text ?? "")], [...input.value]];
		let same = 0;
		while (same < before.length && before[same] === after[same]) same++;
		this.#known.set(input, { text: input.value, afterCaret: 0 });
		const typed = after.slice(same).join("");
		// In a form, an edit goes to the row that the server's cursor is on.
		if (input.dataset.focus) this.#send({ Tap: Number(input.dataset.focus) });
		this.#send({ Edit: { erased: before.length - same, typed } });
	}
}
