// The WebSocket, opened again for as long as it is wanted.

/** All in milliseconds. The server gives a sign of life every 20 seconds. */
const PATIENCE = { opening: 10_000, quiet: 50_000, afterInput: 1_500, reply: 4_000 };
const RETRY = { first: 250, longest: 3_000 };

/**
 * @typedef {object} Listener
 * @property {() => Hello | undefined} hello
 * @property {(line: Line) => void} heard
 * @property {(failures: number) => void} lost It will be tried again.
 */

export class Connection {
	#listener;
	/** @type {WebSocket | undefined} */
	#socket;
	#isWanted = false;
	/** Since the server was last heard. */
	#failures = 0;
	/** To give the socket up, or with none, to try again. */
	#deadline = 0;
	/** To ask whether the server is still there. */
	#doubt = 0;
	/** How many messages this socket has sent, and how many of them the server has acted on. */
	#sent = 0;
	#taken = 0;
	/** @type {Map<string, number>} The number of the latest message of each kind. */
	#latest = new Map();

	/** @param {Listener} listener */
	constructor(listener) {
		this.#listener = listener;
		// A sleep or a change of network can end a socket with no word to the page.
		document.addEventListener("visibilitychange", () => this.#check());
		for (const change of ["online", "offline", "pageshow"]) {
			addEventListener(change, () => this.#check());
		}
	}

	start() {
		this.#isWanted = true;
		this.#failures = 0;
		this.#open();
	}

	stop() {
		this.#isWanted = false;
		this.#drop();
	}

	/**
	 * With no socket it is dropped, since it was meant for a screen that may have gone.
	 * @param {Input} input
	 */
	send(input) {
		if (this.#socket?.readyState !== WebSocket.OPEN) {
			return;
		}
		this.#socket.send(JSON.stringify(input));
		this.#sent++;
		if (typeof input === "string" || "Over" in input) return;
		for (const kind in input) this.#latest.set(kind, this.#sent);
		this.#doubt ||= setTimeout(() => this.#check(), PATIENCE.afterInput);
	}

	/**
	 * @param {"Key" | "Tap" | "Edit"} kind
	 * @returns {boolean} Whether one has been sent that the server has not yet acted on.
	 */
	awaits(kind) {
		return (this.#latest.get(kind) ?? 0) > this.#taken;
	}

	#open() {
		this.#drop();
		[this.#sent, this.#taken, this.#latest] = [0, 0, new Map()];
		const socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));
		this.#socket = socket;
		this.#expectWithin(PATIENCE.opening);
		socket.onopen = () => {
			const hello = this.#listener.hello();
			if (hello) socket.send(JSON.stringify(hello));
		};
		socket.onclose = () => this.#retry();
		socket.onmessage = (/** @type {MessageEvent<string>} */ { data }) => {
			this.#clearTimers();
			this.#expectWithin(PATIENCE.quiet);
			for (const text of data.trim().split("\n")) {
				/** @type {Line} */
				const line = JSON.parse(text);
				if ("document" in line) this.#failures = 0;
				if ("taken" in line) this.#taken = line.taken;
				if ("query" in line) this.send("Reply");
				else this.#listener.heard(line);
			}
		};
	}

	#clearTimers() {
		clearTimeout(this.#deadline);
		clearTimeout(this.#doubt);
		this.#doubt = 0;
	}

	#drop() {
		this.#clearTimers();
		if (this.#socket) {
			Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
			this.#socket = undefined;
		}
	}

	/** @param {number} time */
	#expectWithin(time) {
		clearTimeout(this.#deadline);
		this.#deadline = setTimeout(() => this.#retry(), time);
	}

	/** The wait is uneven, so that a whole class does not come back in one instant. */
	#retry() {
		this.#drop();
		const wait = Math.min(RETRY.first * 2 ** this.#failures, RETRY.longest);
		this.#failures++;
		this.#deadline = setTimeout(() => this.#check(), wait * (0.5 + Math.random()));
		this.#listener.lost(this.#failures);
	}

	/** A tab that nobody is looking at does not come back, and so is not counted as present. */
	#check() {
		if (!this.#isWanted || document.hidden) {
			return;
		}
		if (!this.#socket) {
			this.#open();
		} else if (this.#socket.readyState === WebSocket.OPEN) {
			this.send("Query");
			this.#expectWithin(PATIENCE.reply);
		}
	}
}
