// Makes the browser's Back go back a screen, by keeping one entry of its history for each.

export class ScreenHistory {
	/** How many screens the user can go back through. */
	#depth = 0;
	/** Whether the page itself has asked the browser to go back, and is waiting for that. */
	#isTravelling = false;

	/** @param {() => void} goBack */
	constructor(goBack) {
		addEventListener("popstate", () => {
			if (!this.#isTravelling && this.#entry < this.#depth) return goBack();
			this.#isTravelling = false;
			this.follow(this.#depth);
		});
	}

	/** @returns {number} */
	get #entry() {
		return history.state?.depth ?? 0;
	}

	/** @param {number} depth */
	follow(depth) {
		this.#depth = depth;
		if (this.#isTravelling) return;
		while (this.#entry < depth) history.pushState({ depth: this.#entry + 1 }, "");
		if (this.#entry > depth) {
			this.#isTravelling = true;
			history.go(depth - this.#entry);
		}
	}
}
