// One tab at a time holds a lesson. When another opens it, the first saves and steps aside.
import { save } from "./saving.js";

const PATIENCE = 15000; // milliseconds. A tab that the browser has put to sleep does not answer.
const otherTabs = new BroadcastChannel(import.meta.url); // each message is the path of a file

// Ends once this tab holds the lesson. It then holds it for as long as the page lives.
export function hold(path, shell) {
  const stepAside = () => leaveFor("elsewhere.html", path, shell.currentWidget?.context);
  otherTabs.onmessage = ({ data }) => {
    if (data === path) stepAside();
  };
  otherTabs.postMessage(path);

  if (!navigator.locks) return; // over plain http, we cannot wait for the other tab's save
  return new Promise((held) => {
    const forEver = () => new Promise(() => held());
    navigator.locks
      .request(import.meta.url + path, { signal: AbortSignal.timeout(PATIENCE) }, forEver)
      .catch(stepAside);
  });
}

// For the list of files: a tab that holds a lesson steps aside when it is replaced or deleted.
export function announceChanges(files) {
  files.fileChanged.connect((_, { oldValue, newValue }) => {
    otherTabs.postMessage((oldValue ?? newValue).path);
  });
}

// Save the open lesson, if there is one, and go to another page. That also ends this tab's
// Python, which could otherwise still write a design.
export async function leaveFor(page, path, context) {
  while (context?.model.dirty) await save(context);
  location.replace(new URL(`${page}?path=${encodeURIComponent(path)}`, import.meta.url));
}
