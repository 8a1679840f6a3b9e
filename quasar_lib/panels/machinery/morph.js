// Make one piece of the page look like another, but keep its elements wherever they fit.
// That keeps the keyboard's focus, the scrolling, and a slider that the mouse is holding.

// The page itself sets these, so a frame from Python does not remove them.
const OWN_ATTRIBUTES = ["open", "tabindex", "data-waiting"];

// `isHeld(element)` is true of a control that the person is using, which must be left alone.
function morphChildren(parent, model, isHeld) {
  let old = parent.firstChild;
  for (const fresh of [...model.childNodes]) {
    const match = matchFor(fresh, old);
    if (!match) {
      parent.insertBefore(fresh, old);
      continue;
    }
    removeFrom(old, match);
    old = match.nextSibling;
    morph(match, fresh, isHeld);
  }
  removeFrom(old, null);
}

// A control is matched by its key, among the nodes from `old` on. Anything else, by its order.
function matchFor(fresh, old) {
  const key = fresh.dataset?.key;
  if (key === undefined) return old?.dataset?.key === undefined ? old : null;
  let match = old;
  while (match && match.dataset?.key !== key) match = match.nextSibling;
  return match;
}

// Remove the nodes from `first` up to `end`, which stays.
function removeFrom(first, end) {
  while (first !== end) {
    const next = first.nextSibling;
    first.remove();
    first = next;
  }
}

function morph(old, fresh, isHeld) {
  if (old.nodeName !== fresh.nodeName || old.type !== fresh.type) {
    old.replaceWith(fresh);
  } else if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
  } else if (old.matches("input, select")) {
    if (!isHeld(old)) morphControl(old, fresh, isHeld);
  } else {
    // Most rows of a chart stay as they are, so skip those. A larger part cannot be skipped:
    // it may hold a control, and isEqualNode does not see what has been typed into one.
    if (old.matches("tr") && old.isEqualNode(fresh)) return;
    copyAttributes(old, fresh);
    morphChildren(old, fresh, isHeld);
  }
}

// What a control shows is not an attribute, so it must be set as well.
function morphControl(old, fresh, isHeld) {
  const { value, checked } = fresh;
  copyAttributes(old, fresh);
  morphChildren(old, fresh, isHeld);
  if (old.type === "checkbox") old.checked = checked;
  else if (old.type !== "file" && old.value !== value) old.value = value;
}

function copyAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !OWN_ATTRIBUTES.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}
