// Markup as plain data. Patching it into the page is far faster than parsing and styling it anew.

/** @typedef {{tag: string, children: VirtualNode[], attributes?: Record<string, string>}}
 * VirtualElement */
/** @typedef {VirtualElement | string} VirtualNode */

const MATHML = "http://www.w3.org/1998/Math/MathML";
/** @type {Record<string, string>} */
const NO_ATTRIBUTES = {};
/** @type {WeakMap<Element, VirtualNode[]>} */
const renderedNodes = new WeakMap();

/** @type {(tag: string, children: VirtualNode[], attributes?: Record<string, string>) =>
 *   VirtualElement} */
export const createNode = (tag, children, attributes) => ({ tag, children, attributes });

/** @param {VirtualNode} node @param {Element} parent @returns {Node} */
function createDomNode(node, parent) {
  if (typeof node === "string") return new Text(node);
  const namespace = node.tag === "math" ? MATHML : parent.namespaceURI;
  const element = document.createElementNS(namespace, node.tag);
  for (const entry of Object.entries(node.attributes ?? {})) element.setAttribute(...entry);
  element.append(...node.children.map((child) => createDomNode(child, element)));
  return element;
}

/** @type {(a: VirtualElement, b: VirtualElement) => boolean} */
function hasSameStartTag({ tag, attributes = NO_ATTRIBUTES }, other) {
  const otherAttributes = other.attributes ?? NO_ATTRIBUTES;
  for (const name in attributes) if (attributes[name] !== otherAttributes[name]) return false;
  for (const name in otherAttributes) if (!(name in attributes)) return false;
  return tag === other.tag;
}

/** @param {Element} parent @param {VirtualNode[]} nodes @param {VirtualNode[]} previous */
function applyDifferences(parent, nodes, previous) {
  let child = parent.firstChild;
  nodes.forEach((node, i) => {
    const [old, current] = [previous[i], child];
    child = current && current.nextSibling;
    if (!current) parent.append(createDomNode(node, parent));
    else if (node === old) return;
    else if (typeof node === "string" && typeof old === "string") current.nodeValue = node;
    else if (typeof node === "object" && typeof old === "object" && hasSameStartTag(node, old))
      applyDifferences(/** @type {Element} */ (current), node.children, old.children);
    else current.replaceWith(createDomNode(node, parent));
  });
  for (let count = previous.length; count > nodes.length; count--) parent.lastChild?.remove();
}

/** Makes `nodes` the children of `parent`, which nothing else may change.
 * @param {Element} parent @param {VirtualNode[]} nodes */
export function patchChildren(parent, nodes) {
  applyDifferences(parent, nodes, renderedNodes.get(parent) ?? []);
  renderedNodes.set(parent, nodes);
}
