// Keys, taps and slides, made into the server's input.

import { one } from "./dom.js";

/** @import { Fields } from "./fields.js" */
/** @import { View } from "./view.js" */

/** @type {Record<string, NamedKey>} */
const NAMED_KEYS = {
	ArrowLeft: "Left",
	ArrowUp: "Up",
	ArrowDown: "Down",
	ArrowRight: "Right",
	Enter: "Enter",
	Escape: "Esc",
	Tab: "Tab",
	Backspace: "Backspace",
	Delete: "Delete",
	Home: "Home",
	End: "End",
	PageUp: "PageUp",
	PageDown: "PageDown",
};
/** A finger may move so many pixels in a tap. */
const WOBBLE = 12;
/** All in milliseconds. */
const DOUBLE_TAP = { onAnAnswer: 500, elsewhere: 300 };
const REPEAT = { after: 400, every: 90 };
/** The controls that are meant to be tapped in quick succession. */
const QUICK = ".piece, .bit, .stepper button, .symbols button";
const ANSWER = ".answer *, .answers *, .screen:has(.stage .piece) .bar .primary";
/** A tap on a slate is an answer, so a finger that only passes must not give one. */
const SLIDABLE = ".piece:not(.slate *)";

/**
 * @param {KeyboardEvent} event
 * @returns {Key | undefined}
 */
function keyOf(event) {
	// Option on a Mac, like AltGr elsewhere, types a symbol. Alt with a letter is the browser's.
	const isASymbol =
		event.getModifierState("AltGraph") || (event.altKey && /^[^\w\s]$/.test(event.key));
	if (event.isComposing || event.metaKey || ((event.ctrlKey || event.altKey) && !isASymbol)) {
		return undefined;
	}
	if (event.key === "Tab" && event.shiftKey) return "BackTab";
	return [...event.key].length === 1 ? { Char: event.key } : NAMED_KEYS[event.key];
}

/**
 * @param {Key} key
 * @returns {string} As the server writes it.
 */
function nameOf(key) {
	return typeof key === "string" ? key : key.Char.replace(" ", "Space");
}

/**
 * The newer clipboard functions exist only under HTTPS.
 * @param {HTMLElement | null} button
 */
function copyFor(button) {
	const line = one(".to-copy");
	if (line && button?.hasAttribute("data-copy")) {
		// Nothing under an open dialog can be selected.
		button.closest("dialog")?.close();
		getSelection()?.selectAllChildren(line);
		document.execCommand("copy");
	}
}

/**
 * A key that the screen has no use for stays the browser's, so that it can scroll or move the focus.
 * @param {Send} send
 * @param {View} view
 * @param {Fields} fields
 * @param {{ isListening: () => boolean, isBehind: () => boolean }} screen The screen is behind until
 * the server has answered the last key. Meanwhile every key is sent, since the screen may have changed.
 */
export function watchKeys(send, view, fields, { isListening, isBehind }) {
	addEventListener("keydown", (event) => {
		const [key, { target }] = [keyOf(event), event];
		if (!isListening() || target instanceof HTMLSelectElement) return;
		const name = key ? nameOf(key) : "";
		const isForTheServer =
			key && (isBehind() || view.screen?.dataset.keys?.split(" ").includes(name));
		if (target instanceof HTMLButtonElement && /^(Enter|Space|Tab|BackTab)$/.test(name)) {
			// A held Enter would press the button on one screen after another.
			if (event.repeat && name === "Enter") event.preventDefault();
			return;
		}
		const isText = typeof key === "object" || /^(Dead|Process|Backspace)$/.test(event.key);
		if (fields.active && isText && !isForTheServer) {
			if (!(target instanceof HTMLInputElement)) fields.active.focus();
			return;
		}
		const isTyped = isText && name !== "Space" && !(target instanceof HTMLInputElement);
		if (!key || !(isForTheServer || isTyped || name === "Esc")) return;
		event.preventDefault();
		if (!(target instanceof HTMLInputElement)) document.body.classList.add("keyboard");
		if (target instanceof HTMLButtonElement) target.blur();
		view.isLedByMouse = false;
		copyFor(one(`[data-key="${CSS.escape(name)}"]`));
		send({ Key: key });
	});
}

/**
 * @param {EventTarget | null} target
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
function within(target, selector) {
	return target instanceof Element ? target.closest(selector) : null;
}

/**
 * @param {Send} send
 * @param {View} view
 * @param {HTMLElement} seat
 */
export function watchPointer(send, view, seat) {
	/** @type {{ x: number, y: number, control: HTMLElement } | undefined} */
	let press;
	/** Whether the press has slid or repeated, so that its click is not one more tap. */
	let isSpent = false;
	/** @type {string | undefined} */
	let over;
	let repeating = 0;
	const tap = (/** @type {HTMLElement} */ control) => send({ Tap: Number(control.dataset.tap) });

	// A click must not take the focus from a field, or make Enter press that button again.
	seat.addEventListener("mousedown", (event) => {
		if (within(event.target, "button")) event.preventDefault();
	});
	seat.addEventListener("contextmenu", (event) => {
		if (within(event.target, QUICK)) event.preventDefault();
	});
	seat.addEventListener("click", (event) => {
		const control = within(event.target, "[data-tap]");
		if (event.target instanceof HTMLDialogElement) return goBack(send);
		if (!control || (isSpent && event.detail > 0)) return;
		copyFor(control);
		tap(control);
		if (!control.matches(QUICK)) {
			view.settle(control.matches(ANSWER) ? DOUBLE_TAP.onAnAnswer : DOUBLE_TAP.elsewhere);
		}
	});
	seat.addEventListener("pointerdown", ({ target, x, y, pointerType }) => {
		const control = within(target, QUICK);
		[press, isSpent, over] = [control ? { x, y, control } : undefined, false, control?.dataset.tap];
		if (pointerType !== "mouse") document.body.classList.remove("keyboard");
		const repeat = () => {
			isSpent = true;
			if (control) tap(control);
			repeating = setTimeout(repeat, REPEAT.every);
		};
		clearTimeout(repeating);
		if (within(target, ".stepper")) repeating = setTimeout(repeat, REPEAT.after);
	});
	for (const end of ["pointerup", "pointercancel", "blur"]) {
		addEventListener(end, () => {
			press = undefined;
			clearTimeout(repeating);
		});
	}
	addEventListener("pointermove", (event) => {
		const isSliding =
			press?.control.matches(SLIDABLE) &&
			(isSpent || Math.hypot(event.x - press.x, event.y - press.y) > WOBBLE);
		if (press && isSliding && !isSpent) {
			isSpent = true;
			tap(press.control);
		}
		const isHovering = event.pointerType === "mouse" && (event.movementX || event.movementY);
		if (!isSliding && !isHovering) return;
		const under = within(
			document.elementFromPoint(event.x, event.y),
			isSliding ? SLIDABLE : ".opens",
		);
		if (under && under.dataset.tap !== over) {
			over = under.dataset.tap;
			view.isLedByMouse = true;
			send({ Over: Number(over) });
		}
	});
}

/** @returns {HTMLElement | null} The button that closes the dialog, or else leaves the screen. */
export function backButton() {
	return one("dialog .back") ?? one("header .back");
}

/** @param {Send} send */
export function goBack(send) {
	const back = backButton();
	if (back) send({ Tap: Number(back.dataset.tap) });
}
