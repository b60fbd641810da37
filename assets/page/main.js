// The class's page. It paints what the server draws, and sends back what the student does.

import { Connection } from "./connection.js";
import { find } from "./dom.js";
import { Door } from "./door.js";
import { Grid } from "./grid.js";
import { watchKeys, watchPointer, watchTyping } from "./input.js";
import { Pad } from "./pad.js";
import { Painter } from "./painter.js";
import { Reader } from "./reader.js";

/** After so many, it is more than a hiccup. */
const MANY_FAILURES = 4;
const JOINING = "Joining…";
const LOST = "The connection was lost. Trying again…\nYour seat is kept.";
const NEVER_REACHED =
	"Cannot reach nimsum. Still trying…\nIt may have stopped, or this network may block " +
	"WebSockets. A computer can also join with ssh.";
const WILL_RETURN = "This page will join again when it can.";

const seat = find("seat", HTMLElement);
const stage = find("stage", HTMLElement);
const trouble = find("trouble", HTMLElement);
const comeBack = find("come-back", HTMLButtonElement);
const sheet = find("sheet", HTMLDialogElement);

const grid = new Grid();
const painter = new Painter(find("cells", HTMLCanvasElement), grid);
const reader = new Reader(grid);
const connection = new Connection({ hello, heard, lost });
const pad = new Pad((key) => send({ Key: key }));
const door = new Door(enter);

/** @type {Who} */
let who = { token: "" };
/** @type {Pair} */
let size = [0, 0];
/** What to say while there is no connection, if it is more than a guess. */
let absence = "";

/** @param {Input} input */
function send(input) {
	if (trouble.hidden) connection.send(input);
}

/** @param {Who} visitor */
function enter(visitor) {
	who = visitor;
	absence = "";
	door.close();
	seat.hidden = false;
	find("pad", HTMLElement).hidden = "projector" in who;
	showTrouble(JOINING);
	fit();
	connection.start();
}

/** @returns {Hello | undefined} */
function hello() {
	if ("token" in who && door.hasRested()) {
		openDoor("");
		return undefined;
	}
	const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
	return { who, size, motion: isStill ? "off" : "on" };
}

/** @param {Line} line */
function heard(line) {
	if ("clear" in line) {
		grid.clear(line.clear);
		painter.paintSoon("whole");
		absence = LOST;
		trouble.hidden = true;
		seat.inert = false;
	} else if ("cells" in line) {
		for (const run of line.cells) grid.write(run);
		painter.paintSoon("changes");
		reader.readSoon();
	} else if ("reading" in line) {
		reader.reading = line.reading;
	} else if ("pad" in line) {
		pad.show(line.pad);
		if (line.pad.typing !== "text") find("typed", HTMLElement).blur();
	} else if ("copy" in line) {
		pad.offerToCopy(line.copy);
	} else if ("beat" in line) {
		if ("token" in who) door.keep();
	} else if ("seat" in line) {
		who = { token: line.seat.token };
		door.keep(line.seat);
	} else if ("wrong" in line) {
		door.askForCode();
		openDoor(line.wrong);
	} else if ("refusal" in line) {
		turnedAway(line.refusal, "refused");
	} else if ("farewell" in line) {
		dismissed(line.farewell);
	}
}

/** @param {number} failures */
function lost(failures) {
	showTrouble(absence || (failures < MANY_FAILURES ? JOINING : NEVER_REACHED));
}

/**
 * @param {string} words
 * @param {"left" | "refused"} why
 */
function turnedAway(words, why) {
	if ("token" in who) door.forget(why);
	connection.stop();
	if ("projector" in who) showTrouble(words);
	else openDoor(words);
}

/** @param {Farewell} farewell */
function dismissed({ words, comeback }) {
	if (comeback === "soon") {
		absence = `${words}\n${WILL_RETURN}`;
		showTrouble(absence);
	} else if (comeback === "asked") {
		connection.stop();
		showTrouble(words);
		comeBack.hidden = false;
	} else {
		turnedAway(words, "left");
	}
}

/** @param {string} news */
function openDoor(news) {
	connection.stop();
	grid.clear([0, 0]);
	sheet.close();
	seat.hidden = true;
	trouble.hidden = true;
	door.open(news);
}

/** @param {string} words */
function showTrouble(words) {
	const shown = find("trouble-words", HTMLElement);
	// A screen reader would say it again.
	if (shown.textContent !== words) shown.textContent = words;
	sheet.close();
	comeBack.hidden = true;
	trouble.hidden = false;
	seat.inert = true;
}

function fit() {
	if (seat.hidden) {
		return;
	}
	// A phone's keyboard covers part of the page, and only this says how much.
	if (visualViewport) {
		seat.style.height = `${Math.round(visualViewport.height * visualViewport.scale)}px`;
	}
	const fitting = painter.fit(stage);
	if (String(fitting) !== String(size)) {
		size = fitting;
		connection.send({ Resize: size });
	}
}

/** A window that is dragged to another screen keeps its size, but not its pixels. */
function watchPixelRatio() {
	const ratio = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
	ratio.addEventListener("change", watchPixelRatio, { once: true });
	fit();
}

watchKeys(send, pad, () => !seat.hidden && trouble.hidden === true && !sheet.open);
watchTyping(send);
watchPointer(send, painter);
watchPixelRatio();
new ResizeObserver(fit).observe(stage);
visualViewport?.addEventListener("resize", fit);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", fit);
comeBack.addEventListener("click", () => enter(who));

const known = door.recognise();
if (known) enter(known);
else door.open("");
find("unready", HTMLElement).remove();
