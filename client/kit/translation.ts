// Keeps a page up to date after the browser has translated it.
// A translator swaps text nodes for <font> elements, so Preact would go on writing to nodes that are no longer shown.
// We put Preact's nodes back for each render, then restore the translation wherever the words are unchanged.
// The translator finds the new words by itself.
import { options } from "preact";

/** For each translated element, the children that Preact gave it. */
const originals = new Map<Node, Node[]>();

const inTranslation = (node: Node) => node instanceof Element && node.closest("font") !== null;

function remember(records: MutationRecord[]): void {
  for (const { target, addedNodes } of records) {
    if (originals.has(target) || inTranslation(target) || ![...addedNodes].some(inTranslation)) continue;
    let children: Node[] = [...target.childNodes];
    for (const change of records.filter((record) => record.target === target).reverse()) {
      const added = new Set<Node>(change.addedNodes);
      children = children.filter((child) => !added.has(child));
      children.splice(children.indexOf(change.previousSibling as Node) + 1, 0, ...change.removedNodes);
    }
    originals.set(target, children);
  }
}

/** Moves only what is out of place, so that a child keeps its focus and its scroll position. */
function setChildren(parent: Node, children: Node[]): void {
  for (const child of [...parent.childNodes]) if (!children.includes(child)) child.remove();
  children.forEach((child, place) => {
    if (parent.childNodes[place] !== child) parent.insertBefore(child, parent.childNodes[place] ?? null);
  });
}

const contents = (parent: Node) => [...parent.childNodes].flatMap((child) => [child, child.nodeValue]);

/** Takes an element's translation out, and gives the function that puts it back unless the element has changed. */
function lift(parent: Node, children: Node[]): () => void {
  const translated = [...parent.childNodes];
  // Taking our nodes out of a translator's wrappers leaves those empty.
  const wrapped = children.some((child) => child.isConnected && child.parentNode !== parent);
  setChildren(parent, children);
  const before = contents(parent);
  return () => {
    const after = contents(parent);
    const same = after.length === before.length && after.every((each, place) => each === before[place]);
    if (same && !wrapped && parent.isConnected) setChildren(parent, translated);
    else originals.delete(parent);
  };
}

export function surviveTranslation(root: Element): void {
  const observer = new MutationObserver(remember);
  observer.observe(root, { childList: true, subtree: true });
  options.debounceRendering = (render) =>
    queueMicrotask(() => {
      remember(observer.takeRecords());
      const restores = [...originals].map(([parent, children]) => lift(parent, children));
      try {
        render();
      } finally {
        for (const restore of restores) restore();
        // These changes are our own.
        observer.takeRecords();
      }
    });
}
