// What the page and the server say over the WebSocket. The server's side is in
// src/web/websocket.rs, src/server/message.rs and src/terminal/page.rs.

/** A column and a row, or so many of each. */
type Pair = [number, number];

type NamedKey =
	| "Enter"
	| "Esc"
	| "Tab"
	| "BackTab"
	| "Backspace"
	| "Delete"
	| "Up"
	| "Down"
	| "Left"
	| "Right"
	| "Home"
	| "End"
	| "PageUp"
	| "PageDown";

type Key = NamedKey | { Char: string };

type Who = { student: { name: string; code: string } } | { token: string } | { projector: string };

/** The page's first message. */
type Hello = { who: Who; size: Pair; motion: "on" | "off" };

/** Any later one. */
type Input =
	| { Key: Key }
	| { Click: Pair }
	| { Tap: Pair }
	| { Slide: { from: Pair; to: Pair } }
	| { Hover: Pair }
	| { Paste: string }
	| { Resize: Pair }
	| "Query"
	| "Reply";

/** The colours are places in xterm's palette. The marks are bits: bold, underlined, reversed. */
type Pen = [ink: number | null, ground: number | null, marks: number];

/** One code point a cell, or one character and the columns that it takes. */
type Run = [column: number, row: number, characters: string | [string, number], pen: Pen];

type Reading = {
	/** Words that are drawn as large shapes. */
	lettering: [column: number, row: number, words: string][];
	popup: [column: number, row: number, width: number, height: number] | null;
};

type PadButton = { keys: [Key, ...Key[]]; label: string; help: string };

type PadKeys = {
	symbols: string;
	typing: "keys" | "answer" | "text";
	arrows: PadButton[];
	main: PadButton[];
	others: PadButton[];
};

type Farewell = { words: string; comeback: "soon" | "asked" | "never" };

/** One line of a message from the server. */
type Line =
	| { clear: Pair }
	| { cells: Run[] }
	| { reading: Reading }
	| { pad: PadKeys }
	| { copy: string }
	| { query: true }
	| { beat: null }
	| { seat: { name: string; token: string } }
	| { wrong: string }
	| { refusal: string }
	| { farewell: Farewell };
