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
 * A string stays text, whatever is in it.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} contents
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, ...contents) {
	const element = document.createElement(tag);
	element.append(...contents);
	return element;
}

/**
 * Leaves alone children that are already in place, since moving one takes the focus from it.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function fill(parent, children) {
	for (const child of [...parent.children]) {
		if (!children.includes(child)) {
			child.remove();
		}
	}
	for (const [index, child] of children.entries()) {
		if (parent.children[index] !== child) {
			parent.insertBefore(child, parent.children[index] ?? null);
		}
	}
}
