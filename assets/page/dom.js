// Finding elements, and making them match the tree that the server has sent.

const SVG = "http://www.w3.org/2000/svg";

/**
 * The attributes that the server last gave each element. Any others are the page's own.
 * @type {WeakMap<Element, Attributes>}
 */
const given = new WeakMap();

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function find(id, kind) {
	const found = document.getElementById(id);
	if (!(found instanceof kind)) {
		throw new Error(`the page has no #${id}`);
	}
	return found;
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement | null}
 */
export function one(selector, within = document) {
	return within.querySelector(selector);
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement[]}
 */
export function all(selector, within = document) {
	return [.../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(selector))];
}

/**
 * Keeps every element that it can, so that the focus, a selection and a phone's keyboard last.
 * A string only ever becomes text, whatever is in it.
 * @param {Element} parent
 * @param {Tree[]} trees
 */
export function patch(parent, trees) {
	let next = parent.firstChild;
	for (const tree of trees) {
		const node = reusable(parent, next, tree) ?? parent.insertBefore(make(parent, tree), next);
		if (node.nextSibling !== next) removeBetween(next, node);
		next = node.nextSibling;
		if (typeof tree !== "string") {
			const [, attributes, ...children] = tree;
			setAttributes(/** @type {HTMLElement} */ (node), attributes);
			patch(/** @type {Element} */ (node), children);
		} else if (node.nodeValue !== tree) {
			node.nodeValue = tree;
		}
	}
	removeBetween(next, null);
}

/**
 * An element with an id is kept wherever it is. Any other must be next in line.
 * @param {Element} parent
 * @param {ChildNode | null} next
 * @param {Tree} tree
 * @returns {ChildNode | null | undefined}
 */
function reusable(parent, next, tree) {
	if (typeof tree === "string") {
		return next instanceof Text ? next : null;
	}
	const [tag, { id }] = tree;
	if (id) {
		const nodes = [...parent.childNodes];
		const rest = next ? nodes.slice(nodes.indexOf(next)) : [];
		return rest.find((node) => node instanceof Element && node.id === id);
	}
	return next instanceof Element && next.localName === tag && !next.id ? next : null;
}

/**
 * @param {Element} parent
 * @param {Tree} tree
 * @returns {ChildNode}
 */
function make(parent, tree) {
	if (typeof tree === "string") {
		return new Text();
	}
	const [tag] = tree;
	const isDrawn = tag === "svg" || parent.namespaceURI === SVG;
	return isDrawn ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

/**
 * @param {ChildNode | null} first
 * @param {ChildNode | null} end It stays.
 */
function removeBetween(first, end) {
	for (let node = first; node && node !== end; ) {
		const gone = node;
		node = node.nextSibling;
		gone.remove();
	}
}

/**
 * @param {HTMLElement} element
 * @param {Attributes} attributes
 */
function setAttributes(element, attributes) {
	const before = given.get(element) ?? {};
	for (const name of Object.keys({ ...before, ...attributes })) {
		const value = attributes[name];
		if (value === before[name]) continue;
		if (name.startsWith("--")) element.style.setProperty(name, value ?? null);
		else if (value === undefined) element.removeAttribute(name);
		else element.setAttribute(name, value);
	}
	given.set(element, attributes);
}
