// The form for joining, and what this browser remembers of its seat.

import { find } from "./dom.js";

/** @typedef {{ name?: string, token?: string, seen?: number, projector?: string }} Kept */

const MINUTE = 60_000;
/** After so long, whoever holds a shared device may be someone else. */
const TRUST = { sessionStorage: 180 * MINUTE, localStorage: 10 * MINUTE };

/**
 * A browser may refuse a page its storage. The seat then lasts until a reload.
 * @param {keyof typeof TRUST} where
 * @param {Kept} [kept] To write.
 * @returns {Kept}
 */
function stored(where, kept) {
	try {
		if (kept) window[where].setItem("nimsum", JSON.stringify(kept));
		return JSON.parse(window[where].getItem("nimsum") ?? "{}");
	} catch {
		return {};
	}
}

export class Door {
	#form = find("door", HTMLFormElement);
	#porch = find("porch", HTMLElement);
	#name = find("name", HTMLInputElement);
	#code = find("code", HTMLInputElement);
	#join = find("join", HTMLButtonElement);
	#resume = find("resume", HTMLButtonElement);
	#link = new URLSearchParams(location.hash.slice(1));
	/** @type {Kept} */
	#seat = {};

	/** @param {(who: Who) => void} enter */
	constructor(enter) {
		this.#code.value = this.#link.get("code") ?? "";
		if (this.#form.dataset.code === "needed" && !this.#code.value) this.askForCode();
		const needsName = this.#form.dataset.name === "needed";
		find("name-row", HTMLElement).hidden = !needsName;
		this.#name.required = needsName;
		// Scanning another code into an open tab changes only this.
		addEventListener("hashchange", () => location.reload());
		this.#form.addEventListener("submit", (event) => {
			event.preventDefault();
			enter({ student: { name: this.#name.value, code: this.#code.value } });
		});
		this.#resume.addEventListener("click", () => enter({ token: this.#seat.token ?? "" }));
	}

	/** @returns {Who | undefined} Whoever this is, if there is no need to ask. */
	recognise() {
		const key = this.#link.get("projector");
		const projector = key ?? (location.hash ? "" : stored("sessionStorage").projector);
		if (projector) {
			stored("sessionStorage", { projector });
			// The whole room can read the address bar.
			history.replaceState(null, "", location.pathname);
			return { projector };
		}
		const login = this.#link.get("login");
		if (login) {
			// A slip's link is its seat's secret, and the next student may read the address bar.
			history.replaceState(null, "", location.pathname);
			this.#name.value = login;
			return { student: { name: login, code: this.#code.value } };
		}
		if (!this.#name.required && !this.#code.required) {
			return { student: { name: "", code: this.#code.value } };
		}
		const where = stored("sessionStorage").token ? "sessionStorage" : "localStorage";
		this.#seat = stored(where);
		const { token, seen = 0 } = this.#seat;
		return token && Date.now() - seen < TRUST[where] ? { token } : undefined;
	}

	/** @returns {boolean} */
	hasRested() {
		return Date.now() - (this.#seat.seen ?? Date.now()) > TRUST.sessionStorage;
	}

	/** @param {Kept} seat With none, the same seat has been seen again. */
	keep(seat = this.#seat) {
		if (!seat.token) return;
		this.#seat = { ...seat, seen: Date.now() };
		this.#name.value = "";
		stored("sessionStorage", this.#seat);
		stored("localStorage", this.#seat);
	}

	/**
	 * A token that was only refused stays on offer: it may be another class's, at this address.
	 * @param {"left" | "refused"} why
	 */
	forget(why) {
		if (stored("localStorage").token === this.#seat.token) {
			stored("localStorage", why === "left" ? {} : { ...this.#seat, seen: 0 });
		}
		this.#seat = {};
		stored("sessionStorage", {});
	}

	askForCode() {
		find("code-row", HTMLElement).hidden = false;
		this.#code.required = true;
	}

	/** @param {string} news */
	open(news) {
		const { name, token } = this.#seat;
		// With no time seen, a seat that is chosen here is not asked about again.
		this.#seat = { name, token };
		this.#resume.hidden = !token;
		this.#resume.textContent = `Go on as ${name}`;
		this.#join.className = token ? "" : "primary";
		this.#join.textContent = token ? "Join as someone else" : "Join";
		find("door-news", HTMLElement).textContent = news;
		this.#porch.hidden = false;
		scrollTo(0, 0);
	}

	close() {
		this.#porch.hidden = true;
	}
}
