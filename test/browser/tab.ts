import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { vi } from "vitest";

const PATIENCE = { timeout: 60_000 };

/** A page, as a visitor uses it. */
export class Tab {
  #folder;

  constructor(page, folder) {
    this.page = page;
    this.#folder = folder;
  }

  /** Waits for a condition in the page, across any navigation. */
  until(condition, ...values) {
    return vi.waitFor(async () => {
      if (!(await this.page.evaluate(condition, ...values))) throw new Error(`Not: ${condition}`);
    }, PATIENCE);
  }

  settle() {
    return this.until(
      () => document.readyState === "complete" && !document.querySelector("[aria-busy=true]"),
    );
  }

  /** Replaces a field's text in one stroke. */
  async fill(selector, text) {
    await this.page.$eval(
      selector,
      (field, value) => {
        field.focus();
        field.value = value;
        field.dispatchEvent(new Event("input", { bubbles: true }));
      },
      text,
    );
  }

  async paste(text) {
    await this.page.evaluate((value) => navigator.clipboard.writeText(value), text);
    await this.page.keyboard.press("v", { commands: ["Paste"] });
  }

  async click(selector, options) {
    await this.settle();
    // At the bottom of the screen, the bar would take the click.
    await this.page.$eval(selector, (target) => {
      if (!target.closest(".bar")) target.scrollIntoView({ block: "center" });
    });
    await this.page.click(selector, options);
  }

  /** Runs `leave` in the page, and waits for the page that it leads to. */
  async #travel(leave, ...values) {
    await this.page.evaluate(() => {
      window.isLeaving = true;
      addEventListener("pagehide", () => (window.isLeaving = false), { once: true });
      addEventListener("pageshow", ({ persisted }) => (window.wasRevived = persisted));
    });
    await this.page.evaluate(leave, ...values);
    await this.until(() => !window.isLeaving);
    await this.settle();
  }

  follow(link) {
    return this.#travel(
      (found) => void setTimeout(() => document.querySelector(found).click()),
      link,
    );
  }

  back() {
    return this.#travel(() => void setTimeout(() => history.back()));
  }

  reload() {
    return this.#travel(() => void setTimeout(() => location.reload()));
  }

  /** Whether the page came out of the back/forward cache. */
  wasRevived() {
    return this.page.evaluate(() => window.wasRevived === true);
  }

  async texts(selector) {
    await this.settle();
    return this.page.$$eval(selector, (found) => found.map(({ innerText }) => innerText.trim()));
  }

  async text(selector) {
    return (await this.texts(selector)).join("\n");
  }

  async kinds(selector) {
    await this.settle();
    return this.page.$$eval(`${selector} li`, (found) => found.map(({ dataset }) => dataset.kind));
  }

  value(selector) {
    return this.page.$eval(selector, (field) =>
      field.type === "checkbox" ? field.checked : field.value,
    );
  }

  isShown(selector) {
    return this.page.$eval(selector, (target) => target.checkVisibility());
  }

  selection() {
    return this.page.evaluate(() => {
      const { value, selectionStart, selectionEnd } = document.activeElement;
      return value.slice(selectionStart, selectionEnd);
    });
  }

  /** Opens files, by their names, and waits until the page says something about them. */
  async open(picker, files) {
    const paths = Object.entries(files).map(([name, content]) => {
      writeFileSync(join(this.#folder, name), content);
      return join(this.#folder, name);
    });
    const said = "#notice, #source-notes";
    await this.page.$$eval(said, (places) => places.forEach((place) => place.replaceChildren()));
    await (await this.page.$(picker)).uploadFile(...paths);
    await this.until(
      (places) => [...document.querySelectorAll(places)].some((one) => one.innerText),
      said,
    );
    for (const path of paths) rmSync(path);
  }

  async saved(button, name) {
    const path = join(this.#folder, name);
    await this.click(button);
    const text = await vi.waitUntil(() => existsSync(path) && readFileSync(path, "utf8"), PATIENCE);
    rmSync(path);
    return text;
  }

  async copied(button) {
    await this.page.$eval("#notice", (notice) => notice.replaceChildren());
    await this.click(button);
    await this.until(() => document.querySelector("#notice").innerText);
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Whether the browser would ask before leaving. */
  isHeld() {
    return this.page.evaluate(
      () => !dispatchEvent(new Event("beforeunload", { cancelable: true })),
    );
  }

  stored() {
    return this.page.evaluate(() =>
      JSON.stringify([sessionStorage, localStorage, document.cookie]),
    );
  }
}
