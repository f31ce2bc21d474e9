// The dialog for sharing and for files. Safari allows these only inside a tap on a real button.

import { canvas, element } from "./elements.js";
import { request } from "./requests.js";

const sheet = element("#sheet", HTMLDialogElement);
const outcome = element("#outcome", HTMLElement);
const shared = element("#shared", HTMLTextAreaElement);
const chosenFile = element("#chosen-file", HTMLInputElement);
const send = element("#send", HTMLButtonElement);
const copy = element("#copy", HTMLButtonElement);
const download = element("#download", HTMLButtonElement);

sheet.addEventListener("close", () => canvas.focus());

/** @param {string} message @param {HTMLElement[]} parts those to show */
function open(message, parts) {
  outcome.textContent = message;
  for (const part of [shared, chosenFile, send, copy, download]) part.hidden = !parts.includes(part);
  if (!sheet.open) sheet.showModal();
}

/** Passes text on by the phone's share sheet, or else by the clipboard. @param {string} text */
export function share(text) {
  const hasShareSheet = "share" in navigator && matchMedia("(pointer: coarse)").matches;
  shared.value = text;
  open("", hasShareSheet ? [shared, send, copy] : [shared, copy]);
  element("#close", HTMLElement).focus();
  send.onclick = () => sendOn({ text });
  copy.onclick = () => copyText(text);
  if (hasShareSheet) sendOn({ text });
  else copyText(text);
}

/** @param {ShareData} data */
async function sendOn(data) {
  try {
    await navigator.share(data);
    outcome.textContent = "Shared.";
  } catch {
    outcome.textContent = "It has not been shared yet.";
  }
}

/** @param {string} text */
async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    outcome.textContent = "Copied to the clipboard.";
  } catch {
    outcome.textContent = "It could not be copied. Press Copy, or select it here.";
  }
}

/** @param {string} name @param {string} text */
export function offerFile(name, text) {
  const file = new File([text], name, { type: "application/json" });
  const canSend = "canShare" in navigator && navigator.canShare({ files: [file] });
  open(`${name} is ready.`, canSend ? [send, download] : [download]);
  send.onclick = () => sendOn({ files: [file] });
  download.onclick = () => {
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    outcome.textContent = `${name} has been handed to the browser.`;
  };
}

/** @param {number} limit in MiB */
export function askForFile(limit) {
  chosenFile.value = "";
  open("Choose a backup, or a pack that was sent to you. Nothing here is replaced.", [chosenFile]);
  chosenFile.onchange = async () => {
    const file = chosenFile.files?.[0];
    if (!file) return;
    if (file.size > limit * 2 ** 20) {
      outcome.textContent = `${file.name} is larger than the limit of ${limit} MiB.`;
      return;
    }
    try {
      request("restore", await file.text());
      sheet.close();
    } catch {
      outcome.textContent = `${file.name} cannot be read.`;
    }
  };
}
