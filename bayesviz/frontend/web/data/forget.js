// The button that deletes the visitor's files and lecture slides from the browser's storage, for shared computers.
import { h, singleClickButton } from "../dom.js";
import { say } from "../i18n.js";
import { fileCache } from "../storage/file-cache.js";
import { FORGOTTEN_AT_KEY, forgetWork, storedForgottenAt } from "../storage/stored-values.js";
import { Dialog } from "../teaching/dialog.js";

// Reloading empties the page's memory. It also ends the visit, which makes the server drop its copies of the files.
function clearAndReload() {
  forgetWork();
  addEventListener("pagehide", forgetWork); // A reply may still arrive and store something.
  location.reload();
}

async function forget() {
  await fileCache.clear().catch(() => {}); // A browser that blocks the database has nothing in it.
  storedForgottenAt.write(Date.now());
  clearAndReload();
}

// Handles the storage event by which another tab says that its button was pressed.
/** @param {StorageEvent} event */
export function forgetWithOtherTab({ key }) {
  if (key === FORGOTTEN_AT_KEY) clearAndReload();
}

export function forgetButton() {
  const dialog = new Dialog();
  const askToConfirm = () =>
    dialog.open(
      say("Forget your files and your lecture?"),
      h(
        "p",
        say(
          "This browser will delete its copies of your files, your lecture and its notes, and all steps of Undo, in " +
            "every tab of the app. This cannot be undone, so save your lecture first if you want to keep it.",
        ),
      ),
      h("p", say("What you typed into a lesson is part of its address, and stays in the browser’s history.")),
      h(".chips", singleClickButton(say("Forget them now"), forget)),
    );
  return h(".chips", singleClickButton(say("Forget my files and lecture"), askToConfirm), dialog.element);
}
