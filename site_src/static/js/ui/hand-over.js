// Gives the player a file, or some text to pass on.
import { button, make } from "./dom.js";
import { tr } from "./language.js";
import { config } from "./site.js";

/**
 * @param {string} name
 * @param {string | Blob} content JSON, unless it is a Blob that names another type.
 */
export function download(name, content) {
  const type = content instanceof Blob && content.type ? content.type : "application/json";
  const href = URL.createObjectURL(new Blob([content], { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A laptop may have a share sheet too, but there people expect to copy. */
const hasShareSheet = () => "share" in navigator && matchMedia("(pointer: coarse)").matches;

/**
 * Closing the share sheet rejects, and is no error. If it fails, the text can still be copied.
 * @param {ShareData} data
 */
const send = (data) => navigator.share(data).catch(() => {});

/** @param {File} file */
export const shareFile = (file) => send({ files: [file] });

/** @param {string} url */
const shareLink = (url) => send({ title: config.title, url });

/**
 * @param {string} text
 * @returns {Promise<boolean>} Whether the browser says that it worked.
 */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Copies a field, and says on the button whether that worked. The field is left selected, because
 * some in-app browsers report a copy that never happened.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {HTMLElement} pressed
 */
export async function copyLink(field, pressed) {
  pressed.dataset.label ??= pressed.textContent ?? "";
  field.select();
  pressed.textContent = (await copy(field.value)) ? tr("Copied") : tr("Copy what is selected");
  setTimeout(() => pressed.replaceChildren(pressed.dataset.label ?? ""), 2500);
}

/**
 * A link, or a message of several lines, to select, to copy, and on a phone to send.
 * @param {string} label
 * @param {string} text
 */
export function sharingLine(label, text) {
  const isLink = !text.includes("\n");
  const field = isLink
    ? make("input", { type: "text", readonly: "", value: text })
    : make("textarea", { readonly: "", rows: 2 });
  field.value = text;
  const copier = button(isLink ? tr("Copy link") : tr("Copy"), () => copyLink(field, copier));
  const sender = isLink
    ? button(tr("Send link"), () => shareLink(text))
    : button(tr("Send"), () => send({ text }));
  sender.hidden = !hasShareSheet();
  const labelled = make("label", { class: "field" }, label, field);
  return make("div", { class: "sharing" }, labelled, sender, copier);
}

/**
 * Through the share sheet on a phone, and otherwise the clipboard. Show a `sharingLine` as well.
 * @param {string} text
 * @returns {Promise<string>} What to tell the player.
 */
export async function shareText(text) {
  if (hasShareSheet()) {
    await send({ text });
    return "";
  }
  if (await copy(text)) return tr("Copied: paste it to a friend.");
  return tr("This browser would not copy it, so select the text and copy it yourself.");
}
