// The form for joining, and what this browser remembers of its seat.

import { find } from "./dom.js";

/** In milliseconds. After that, a new tab may be the next student's at a shared device. */
const LATELY = 10 * 60 * 1000;

/**
 * A browser may refuse a page its storage. The seat then lasts until a reload.
 * @param {"localStorage" | "sessionStorage"} where
 * @param {string} name
 * @param {string} [value] To write. An empty one is as good as none.
 * @returns {string}
 */
function stored(where, name, value) {
	try {
		if (value !== undefined) window[where].setItem(`nimsum-${name}`, value);
		return window[where].getItem(`nimsum-${name}`) ?? "";
	} catch {
		return value ?? "";
	}
}

/**
 * @param {string} name
 * @returns {string} What follows `#name=` in the page's address.
 */
function inLink(name) {
	return new URLSearchParams(location.hash.slice(1)).get(name) ?? "";
}

export class Door {
	#form = find("door", HTMLFormElement);
	#name = find("name", HTMLInputElement);
	#code = find("code", HTMLInputElement);
	#codeRow = find("code-row", HTMLElement);
	#join = find("join", HTMLButtonElement);
	#resume = find("resume", HTMLButtonElement);
	#news = find("door-news", HTMLElement);

	/** @param {(who: Who) => void} enter */
	constructor(enter) {
		this.#code.value = inLink("code");
		this.#askForCode(this.#form.dataset.code === "needed" && this.#code.value === "");
		// Scanning another code into an open tab changes only this.
		addEventListener("hashchange", () => location.reload());
		this.#form.addEventListener("submit", (event) => {
			event.preventDefault();
			enter({ student: { name: this.#name.value, code: this.#code.value } });
		});
		this.#resume.addEventListener("click", () => enter({ token: stored("localStorage", "token") }));
	}

	/** @returns {Who | undefined} Whoever this is, if there is no need to ask. */
	recognise() {
		if (inLink("projector")) {
			const key = stored("sessionStorage", "projector", inLink("projector"));
			// The whole room can read the address bar.
			history.replaceState(null, "", location.pathname);
			return { projector: key };
		}
		const key = location.hash ? "" : stored("sessionStorage", "projector");
		if (key) {
			return { projector: key };
		}
		const isLately = Date.now() - Number(stored("localStorage", "seen")) < LATELY;
		const inThisTab = stored("sessionStorage", "token");
		const token = inThisTab || (isLately ? stored("localStorage", "token") : "");
		return token ? { token } : undefined;
	}

	/** @param {string} token */
	keep(token) {
		stored("sessionStorage", "projector", "");
		stored("sessionStorage", "token", token);
		stored("localStorage", "token", token);
		if (this.#name.value) {
			// A seat number that was typed after the name is not for the next student to read.
			stored("localStorage", "name", this.#name.value.replace(/\.\d{4}$/, ""));
		}
	}

	noteSeen() {
		stored("localStorage", "seen", String(Date.now()));
	}

	/**
	 * A token that was only refused is kept: it may be another class's, held at the same address.
	 * @param {"left" | "refused"} why
	 */
	forget(why) {
		stored("sessionStorage", "token", "");
		stored("localStorage", "seen", "");
		if (why === "left") stored("localStorage", "token", "");
	}

	/**
	 * @param {string} news
	 * @param {"with the last seat" | "afresh"} how
	 */
	open(news, how) {
		const canResume = how === "with the last seat" && stored("localStorage", "token") !== "";
		this.#resume.hidden = !canResume;
		this.#resume.textContent = `Go on as ${stored("localStorage", "name")}`;
		this.#join.className = canResume ? "" : "main";
		this.#join.textContent = canResume ? "Join as someone else" : "Join";
		this.#news.textContent = news;
		this.#form.hidden = false;
	}

	/** @param {string} news */
	refuseCode(news) {
		this.#askForCode(true);
		this.open(news, "afresh");
		this.#code.focus();
	}

	close() {
		this.#form.hidden = true;
	}

	/** @param {boolean} isAsked */
	#askForCode(isAsked) {
		this.#codeRow.hidden = !isAsked;
		this.#code.required = isAsked;
	}
}
