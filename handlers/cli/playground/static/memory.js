// What the reader has typed, opened and seen. It outlives a reload, but not the playground's run.

const SLOT = "playground";
let values = {};

export function openMemory(run) {
  try {
    values = JSON.parse(sessionStorage.getItem(SLOT)) ?? {};
  } catch {
    // With storage switched off, things are remembered until the next reload.
  }
  if (values.run !== run) values = { run };
}

export function recall(key, otherwise) {
  return values[key] ?? otherwise;
}

export function remember(key, value) {
  values[key] = value;
}

addEventListener("pagehide", () => {
  if (values.run) sessionStorage.setItem(SLOT, JSON.stringify(values));
});
