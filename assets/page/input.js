// Keys, typing, pasting and pointing, made into the server's input.

import { find } from "./dom.js";

/** @import { Pad } from "./pad.js" */
/** @import { Painter } from "./painter.js" */
/** @typedef {(input: Input) => void} Send */

/** @type {Record<string, NamedKey>} */
const NAMED_KEYS = {
	ArrowLeft: "Left",
	ArrowUp: "Up",
	ArrowDown: "Down",
	ArrowRight: "Right",
	Enter: "Enter",
	Escape: "Esc",
	Backspace: "Backspace",
	Delete: "Delete",
	Home: "Home",
	End: "End",
	PageUp: "PageUp",
	PageDown: "PageDown",
};
/** In characters. It is more than a field takes, so that a longer paste is refused, not cut. */
const LONGEST_PASTE = 2100;
/** A phone's keyboard reports Backspace only if there is something to erase. */
const PADDING = " ".repeat(50);
/** A finger may move so many pixels in a tap. */
const WOBBLE = 15;

/**
 * @param {KeyboardEvent} event
 * @param {Pad} pad
 * @returns {Key | undefined} Nothing for a key that is the browser's.
 */
function keyOf(event, pad) {
	const isHeld = event.ctrlKey || event.altKey || event.metaKey;
	if (event.isComposing || (isHeld && !event.getModifierState("AltGraph"))) {
		return undefined;
	}
	const isOnAButton = event.target instanceof HTMLButtonElement;
	if (isOnAButton && ["Enter", " ", "Tab"].includes(event.key)) {
		return undefined;
	}
	if (event.key === "Tab") {
		const tab = event.shiftKey ? "BackTab" : "Tab";
		return pad.offers(tab) ? tab : undefined;
	}
	const isACharacter = [...event.key].length === 1;
	if (event.target instanceof HTMLInputElement && (isACharacter || event.key === "Backspace")) {
		return undefined;
	}
	return isACharacter ? { Char: event.key } : NAMED_KEYS[event.key];
}

/**
 * @param {Send} send
 * @param {Pad} pad
 * @param {() => boolean} isListening
 */
export function watchKeys(send, pad, isListening) {
	addEventListener("keydown", (event) => {
		const key = isListening() ? keyOf(event, pad) : undefined;
		if (key) {
			event.preventDefault();
			if (event.target instanceof HTMLButtonElement) event.target.blur();
			send({ Key: key });
		}
	});
	addEventListener("paste", (event) => {
		if (isListening()) {
			event.preventDefault();
			const characters = [...(event.clipboardData?.getData("text") ?? "")];
			send({ Paste: characters.slice(0, LONGEST_PASTE).join("") });
		}
	});
}

/**
 * A phone's keyboard may name no key, and rewrite a whole word. So it types into a field that is
 * not seen, and each change to that is sent as keys.
 * @param {Send} send
 */
export function watchTyping(send) {
	const field = find("typed", HTMLInputElement);
	const seat = find("seat", HTMLElement);
	let before = [...PADDING];
	const reset = () => {
		before = [...PADDING];
		field.value = PADDING;
	};
	// iOS opens its keyboard only from within a tap's own handler.
	find("keyboard", HTMLElement).addEventListener("click", () => {
		if (document.activeElement === field) field.blur();
		else field.focus();
	});
	field.addEventListener("focus", () => {
		reset();
		seat.classList.add("typing");
	});
	field.addEventListener("blur", () => seat.classList.remove("typing"));
	field.addEventListener("input", () => {
		const after = [...field.value];
		let same = 0;
		while (same < before.length && before[same] === after[same]) same++;
		for (const _ of before.slice(same)) send({ Key: "Backspace" });
		for (const typed of after.slice(same)) send({ Key: { Char: typed } });
		before = after;
		if (after.length === 0) reset();
	});
}

/**
 * @param {Send} send
 * @param {Painter} painter
 */
export function watchPointer(send, painter) {
	const canvas = find("cells", HTMLCanvasElement);
	/** @type {PointerEvent | undefined} */
	let touch;
	let hasSlid = false;
	/** @type {Pair} */
	let from = [0, 0];
	canvas.addEventListener("pointerdown", (event) => {
		touch = event.pointerType === "mouse" ? undefined : event;
		hasSlid = false;
		from = painter.cellUnder(event);
	});
	canvas.addEventListener("click", (event) => {
		const cell = painter.cellUnder(event);
		if (!hasSlid) send(touch ? { Tap: cell } : { Click: cell });
	});
	canvas.addEventListener("pointermove", (event) => {
		const to = painter.cellUnder(event);
		if (String(to) === String(from)) return;
		if (event.pointerType === "mouse") {
			send({ Hover: to });
		} else if (event.buttons && event.pointerId === touch?.pointerId) {
			hasSlid ||= Math.hypot(event.x - touch.x, event.y - touch.y) > WOBBLE;
			if (hasSlid) send({ Slide: { from, to } });
		}
		from = to;
	});
}
