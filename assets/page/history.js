// Makes the browser's Back go back a screen. While there is a screen to go back to, the page stands
// on a second entry of the history, and returns to it after each Back. A new entry each time would
// not do, since Chrome skips the entries that a page adds with no tap.

export class ScreenHistory {
	#canGoBack = false;
	/** Whether the page itself has asked the browser to move, and is waiting for that. */
	#isTravelling = false;

	/** @param {() => void} goBack */
	constructor(goBack) {
		addEventListener("popstate", () => {
			this.#isTravelling = !this.#isTravelling && this.#canGoBack && history.state === "first";
			if (!this.#isTravelling) return this.follow(this.#canGoBack);
			goBack();
			history.forward();
		});
	}

	/** @param {boolean} canGoBack */
	follow(canGoBack) {
		this.#canGoBack = canGoBack;
		if (this.#isTravelling || canGoBack === (history.state === "second")) return;
		if (canGoBack) {
			history.replaceState("first", "");
			history.pushState("second", "");
		} else {
			this.#isTravelling = true;
			history.back();
		}
	}
}
