// Makes the browser's Back go back a screen. While Back is not to leave the site, the page stands
// on a second entry of the history, and returns to it after each Back. A new entry each time would
// not do, since Chrome skips the entries that a page adds with no tap.

export class ScreenHistory {
	#takesBack = false;
	/** Whether the page itself has asked the browser to move, and is waiting for that. */
	#isTravelling = false;

	/** @param {() => void} goBack */
	constructor(goBack) {
		addEventListener("popstate", () => {
			this.#isTravelling = !this.#isTravelling && this.#takesBack && history.state === "first";
			if (!this.#isTravelling) return this.follow(this.#takesBack);
			goBack();
			history.forward();
		});
	}

	/** @param {boolean} takesBack */
	follow(takesBack) {
		this.#takesBack = takesBack;
		if (this.#isTravelling || takesBack === (history.state === "second")) return;
		if (takesBack) {
			history.replaceState("first", "");
			history.pushState("second", "");
		} else {
			this.#isTravelling = true;
			history.back();
		}
	}
}
