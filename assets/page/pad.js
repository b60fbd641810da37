// Buttons for the keys that work now, so that a finger can do all that a keyboard can.

import { fill, find, make } from "./dom.js";

/** @type {Record<string, string>} */
const CAPS = { Left: "←", Up: "↑", Down: "↓", Right: "→", Backspace: "⌫", BackTab: "⇧Tab" };
/** A dial has the ten digits, and up to two more keys. */
const DIAL = { fewest: 10, most: 12 };
/** In milliseconds. */
const REPEAT = { after: 400, every: 80 };

/**
 * @param {Key} key
 * @returns {string}
 */
function nameOf(key) {
	if (typeof key === "string") {
		return key;
	}
	return key.Char === " " ? "Space" : key.Char;
}

/**
 * @param {Key} key
 * @returns {string}
 */
function capOf(key) {
	return CAPS[nameOf(key)] ?? nameOf(key);
}

export class Pad {
	#pad = find("pad", HTMLElement);
	#keys = find("keys", HTMLElement);
	#main = find("main", HTMLElement);
	#others = find("others", HTMLElement);
	#switch = find("switch", HTMLButtonElement);
	#keyboard = find("keyboard", HTMLButtonElement);
	#sheet = find("sheet", HTMLDialogElement);
	#sheetRows = find("sheet-rows", HTMLElement);
	#press;
	/** @type {PadKeys} */
	#shown = { symbols: "", typing: "keys", arrows: [], main: [], others: [] };
	/** Where there are both arrows and symbols, whether the symbols were asked for. */
	#wantsSymbols = false;
	/**
	 * Buttons are kept, so that one under a finger outlasts a change to the others.
	 * @type {Map<string, HTMLButtonElement>}
	 */
	#made = new Map();
	#repeating = 0;

	/** @param {(key: Key) => void} press */
	constructor(press) {
		this.#press = press;
		// A click must not take the focus, or Enter would press that button again.
		this.#pad.addEventListener("mousedown", (event) => event.preventDefault());
		this.#pad.addEventListener("contextmenu", (event) => event.preventDefault());
		for (const end of ["pointerup", "pointercancel", "blur"]) {
			addEventListener(end, () => clearTimeout(this.#repeating));
		}
		this.#switch.addEventListener("click", () => {
			this.#wantsSymbols = !this.#wantsSymbols;
			this.show(this.#shown);
		});
		find("more", HTMLElement).addEventListener("click", () => {
			this.#fillSheet();
			this.#sheet.showModal();
		});
		this.#sheet.addEventListener("click", (event) => {
			if (!(event.target instanceof HTMLTextAreaElement)) {
				this.#sheet.close();
			}
		});
	}

	/** @param {PadKeys} keys */
	show(keys) {
		const hasBoth = keys.symbols !== "" && keys.arrows.length > 0;
		const showsSymbols = hasBoth ? this.#wantsSymbols : keys.symbols !== "";
		const hadEnter = this.offers("Enter");
		this.#shown = keys;
		this.#main.classList.toggle("sudden", hadEnter && !this.offers("Enter"));
		this.#switch.hidden = !hasBoth;
		this.#switch.textContent = showsSymbols ? "↑↓" : "123";
		this.#switch.setAttribute("aria-label", showsSymbols ? "Show the arrows" : "Show the digits");
		this.#keyboard.hidden = keys.typing !== "text";
		if (showsSymbols) this.#showSymbols(keys.symbols);
		else this.#showArrows(keys.arrows);
		const labelled = keys.others.filter((button) => button.label !== "");
		fill(this.#others, this.#labelled(labelled, ""));
		fill(this.#main, this.#labelled(keys.main, "main"));
		if (this.#sheet.open) this.#fillSheet();
	}

	/**
	 * @param {NamedKey} key
	 * @returns {boolean}
	 */
	offers(key) {
		const { main, others } = this.#shown;
		return [...main, ...others].some((button) => button.keys.includes(key));
	}

	/**
	 * For a browser that will not let a page write to the clipboard.
	 * @param {string} text
	 */
	offerToCopy(text) {
		const field = make("textarea", text);
		field.readOnly = true;
		field.rows = 4;
		field.setAttribute("aria-label", "The line to copy");
		this.#sheetRows.replaceChildren(field);
		this.#sheet.showModal();
		field.select();
		// The newer clipboard functions exist only under HTTPS.
		if (document.execCommand("copy")) {
			this.#sheet.close();
		}
	}

	/**
	 * @param {Key} key
	 * @param {string} look What tells it from other buttons with that key.
	 * @param {(button: HTMLButtonElement) => void} finish
	 * @returns {HTMLButtonElement}
	 */
	#button(key, look, finish) {
		const name = `${nameOf(key)} ${look}`;
		const kept = this.#made.get(name);
		if (kept) {
			return kept;
		}
		const button = make("button");
		let hasRepeated = false;
		const repeat = () => {
			hasRepeated = true;
			if (button.isConnected) {
				this.#press(key);
				this.#repeating = setTimeout(repeat, REPEAT.every);
			}
		};
		button.addEventListener("pointerdown", () => {
			hasRepeated = false;
			clearTimeout(this.#repeating);
			if (button.parentElement === this.#keys && typeof key === "string") {
				this.#repeating = setTimeout(repeat, REPEAT.after);
			}
		});
		button.addEventListener("click", () => {
			if (!hasRepeated) this.#press(key);
			hasRepeated = false;
		});
		finish(button);
		this.#made.set(name, button);
		return button;
	}

	/**
	 * Each shows its letter, since the screen's words may say to press that.
	 * @param {PadButton[]} buttons
	 * @param {string} className
	 * @returns {HTMLButtonElement[]}
	 */
	#labelled(buttons, className) {
		return buttons.map(({ keys: [key], label }) =>
			this.#button(key, `${className} ${label}`, (button) => {
				button.className = className;
				button.setAttribute("aria-label", label || capOf(key));
				if (key !== "Esc" && label !== "") button.append(make("kbd", capOf(key)), " ");
				button.append(key === "Esc" ? `‹ ${label}` : label || capOf(key));
			}),
		);
	}

	/** @param {PadButton[]} arrows */
	#showArrows(arrows) {
		const buttons = arrows.map(({ keys: [key], label }) =>
			this.#button(key, `arrow ${label}`, (button) => {
				button.append(capOf(key), make("small", label));
				button.setAttribute("aria-label", `${key} ${label}`.trim());
				button.style.setProperty("--arrow", nameOf(key));
			}),
		);
		const isUpright = arrows.some((button) => button.keys.includes("Up"));
		const pair = isUpright ? "column" : "row";
		this.#keys.dataset.shape = buttons.length > 2 ? "cross" : pair;
		fill(this.#keys, buttons);
	}

	/** @param {string} symbols */
	#showSymbols(symbols) {
		/** @type {Key[]} */
		const keys = [...Array.from(symbols, (symbol) => ({ Char: symbol })), "Backspace"];
		const buttons = keys.map((key) =>
			this.#button(key, "symbol", (button) => {
				button.append(nameOf(key) === "Space" ? "␣" : capOf(key));
				button.setAttribute("aria-label", nameOf(key));
			}),
		);
		const many = keys.length > DIAL.most ? "block" : "dial";
		this.#keys.dataset.shape = keys.length < DIAL.fewest ? "row" : many;
		fill(this.#keys, buttons);
	}

	#fillSheet() {
		const rows = [];
		for (const { keys, label, help } of this.#shown.others) {
			const buttons = keys.map((key, index) => {
				const button = make("button", make("kbd", capOf(key)));
				if (index === 0) button.append(` ${help || label}`);
				button.addEventListener("click", () => this.#press(key));
				return button;
			});
			rows.push(make("div", ...buttons));
		}
		this.#sheetRows.replaceChildren(...rows);
	}
}
