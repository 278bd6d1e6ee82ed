// Files, in and out.

import { make } from "./dom.js";

const MOST_MEGABYTES = 32;

/** A hidden field. Clicking it asks for a file. */
export function filePicker(onFile) {
  const picker = make("input", { type: "file", hidden: true });
  picker.onchange = () => {
    if (picker.files.length) onFile(picker.files[0]);
    picker.value = ""; // so that the same file can be chosen again once it is mended
  };
  return picker;
}

export function base64(file) {
  return new Promise((resolve, reject) => {
    if (file.size > MOST_MEGABYTES * 1e6) {
      throw new Error(`This file is over ${MOST_MEGABYTES} MB. Use 'rainforest check' for it.`);
    }
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Is it a folder?`));
    reader.readAsDataURL(file);
  });
}

export function download(name, json) {
  const href = URL.createObjectURL(new Blob([json, "\n"], { type: "application/json" }));
  make("a", { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}
