// What the page and the server say over the WebSocket. The server's side is in
// src/web/websocket.rs and src/terminal/page.rs.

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
type Hello = { who: Who; motion: "on" | "off" };

/** Any later one. They are counted from 1. A control is named by the number in its `data-tap`. */
type Input =
	| { Key: Key }
	| { Tap: number }
	| { Over: number }
	| { Edit: { erased: number; typed: string } }
	| "Query"
	| "Reply";

type Send = (input: Input) => void;

/** A name that starts with `--` is a variable of the style sheet. */
type Attributes = Record<string, string | undefined>;

/** Words, or an element in JsonML. src/ui/document writes them. */
type Tree = string | [tag: string, attributes: Attributes, ...children: Tree[]];

type Farewell = { words: string; comeback: "soon" | "asked" | "never" };

/** One line of a message from the server. */
type Line =
	| { document: Tree }
	/** The latest document shows the result of every message up to this one. */
	| { taken: number }
	| { query: true }
	| { beat: null }
	| { seat: { name: string; token: string } }
	| { wrong: string }
	| { refusal: string }
	| { farewell: Farewell };
