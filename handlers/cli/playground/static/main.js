// Starts the page.

import { App } from "./app.js";
import { watch } from "./connection.js";
import { openMemory } from "./memory.js";
import { setNow } from "./times.js";

let app;

// A typeface that came late would move every message.
await Promise.allSettled([...document.fonts].map((font) => font.load()));

watch((state, isCurrent) => {
  if (!app) {
    openMemory(state.run);
    app = new App();
  } else if (state.run !== app.state.run) {
    location.reload();
    return;
  }
  setNow(state.now);
  app.update(state, isCurrent);
});
