// Makes the browser's Back go back a screen. The page adds one entry to the history, and goes
// forward to it again after each Back. It does not add a new entry each time, since Chrome skips
// the entries that a page adds with no tap.

export class ScreenHistory {
	/** Whether Back is for the page to handle. If not, it leaves the site. */
	#takesBack = false;
	/** Whether the page itself has asked the browser to move, and is waiting for that. */
	#isTravelling = false;

	/** @param {() => void} goBack */
	constructor(goBack) {
		addEventListener("popstate", () => {
			const isUsersBack = !this.#isTravelling && history.state === "first";
			if (isUsersBack && this.#takesBack) {
				goBack();
				this.#isTravelling = true;
				history.forward();
			} else {
				this.#isTravelling = false;
				this.follow(this.#takesBack);
			}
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
