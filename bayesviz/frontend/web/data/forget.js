// Leaving a shared computer: one button makes the browser forget every file and the lecture, in all tabs of the app.
import { h, once } from "../dom.js";
import { fileCache } from "../link/file-cache.js";
import { FORGOTTEN, forgetWork, myForgottenAt } from "../link/storage.js";
import { Dialog } from "../teaching/dialog.js";
import { say } from "../words.js";

// The reload empties the page's memory. It also ends the visit, and with that the server drops its copies.
function startAfresh() {
  forgetWork();
  addEventListener("pagehide", forgetWork); // a reply may still arrive, and store something
  location.reload();
}

async function forget() {
  await fileCache.clear().catch(() => {}); // a browser that blocks the database has nothing in it
  myForgottenAt.write(Date.now());
  startAfresh();
}

/** @param {StorageEvent} event */
export function forgetWithOtherTab({ key }) {
  if (key === FORGOTTEN) startAfresh();
}

export function forgetButton() {
  const dialog = new Dialog();
  const ask = () =>
    dialog.open(
      say("Forget your files and your lecture?"),
      h(
        "p",
        {},
        say(
          "This browser will delete its copies of your files, your lecture and its notes, and all steps of Undo, in every tab of the app. This cannot be undone, so save your lecture first if you want to keep it.",
        ),
      ),
      h("p", {}, say("What you typed into a lesson is part of its address, and stays in the browser’s history.")),
      h(".chips", {}, once(say("Forget them now"), forget)),
    );
  return h(".chips", {}, once(say("Forget my files and lecture"), ask), dialog.element);
}
