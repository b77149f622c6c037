import { DESKTOP, PHONE } from "./browser.js";

/** With `SHOTS=1`, writes the page as it stands into .cache/shots: at both widths, light and dark. */
export async function screenshots(page, name) {
  if (!process.env.SHOTS) return;
  const before = page.viewportSize();
  for (const viewport of [DESKTOP, PHONE]) {
    await page.setViewportSize(viewport);
    for (const colorScheme of ["dark", "light"]) {
      await page.emulateMedia({ colorScheme });
      await page.evaluate("scrollTo(0, 0), new Promise((done) => requestAnimationFrame(() => setTimeout(done, 100)))");
      await page.screenshot({ path: `.cache/shots/${name}-${viewport.width}-${colorScheme}.png`, fullPage: true });
    }
  }
  await page.setViewportSize(before);
}
