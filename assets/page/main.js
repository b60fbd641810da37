// The class's page. It shows what the server describes, and sends back what the student does.

import { Connection } from "./connection.js";
import { find, one } from "./dom.js";
import { Door } from "./door.js";
import { Fields } from "./fields.js";
import { ScreenHistory } from "./history.js";
import { backButton, goBack, watchKeys, watchPointer } from "./input.js";
import { View } from "./view.js";

/** After so many, it is more than a hiccup. */
const MANY_FAILURES = 4;
const JOINING = "Joining…";
const LOST = "The connection was lost. Trying again…\nYour seat is kept.";
const NEVER_REACHED =
	"Cannot reach nimsum. Still trying…\nIt may have stopped, or this network may block " +
	"WebSockets. A computer can also join with ssh.";
const SAFARI_AND_ADDRESSES =
	"\nSome versions of Safari cannot join by an address that is only numbers. Try another browser, " +
	"or ask the teacher for an address with a name.";
const WILL_RETURN = "This page will join again when it can.";

const seat = find("seat", HTMLElement);
const trouble = find("trouble", HTMLElement);
const comeBack = find("come-back", HTMLButtonElement);

const view = new View(seat);
const fields = new Fields(seat, send);
const screens = new ScreenHistory(() => goBack(send));
const connection = new Connection({ hello, heard, lost });
const door = new Door(enter);

/** @type {Who} */
let who = { token: "" };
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
	showTrouble(JOINING);
	view.refit();
	connection.start();
}

/** @returns {Hello | undefined} */
function hello() {
	if ("token" in who && door.hasRested()) {
		openDoor("");
		return undefined;
	}
	const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
	return { who, motion: isStill ? "off" : "on" };
}

/** @param {Line} line */
function heard(line) {
	if ("document" in line) {
		absence = LOST;
		trouble.hidden = true;
		seat.inert = false;
		view.show(line.document);
		fields.update(connection.awaits("Edit"));
		// A stray swipe must not take a student out of a vote or a quiz.
		screens.follow(backButton() !== null || one("[data-led]") !== null);
	} else if ("taken" in line) {
		if (!connection.awaits("Tap")) view.tapWasTaken();
		fields.update(connection.awaits("Edit"));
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
	const mayBeSafari = /^Apple/.test(navigator.vendor) && /^[\d.]+$|:/.test(location.hostname);
	const unreached = NEVER_REACHED + (mayBeSafari ? SAFARI_AND_ADDRESSES : "");
	showTrouble(absence || (failures < MANY_FAILURES ? JOINING : unreached));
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
	view.clear();
	screens.follow(false);
	seat.hidden = true;
	trouble.hidden = true;
	door.open(news);
}

/** @param {string} words */
function showTrouble(words) {
	const shown = find("trouble-words", HTMLElement);
	// A screen reader would say it again.
	if (shown.textContent !== words) shown.textContent = words;
	// An open dialog would lie over the message.
	seat.querySelector("dialog")?.remove();
	comeBack.hidden = true;
	trouble.hidden = false;
	seat.inert = true;
}

watchKeys(send, view, fields, {
	isListening: () => !seat.hidden && trouble.hidden === true,
	isBehind: () => connection.awaits("Key"),
});
watchPointer(send, view, seat);
visualViewport?.addEventListener("resize", () => view.refit());
comeBack.addEventListener("click", () => enter(who));

const known = door.recognise();
if (known) enter(known);
else door.open("");
find("unready", HTMLElement).remove();
