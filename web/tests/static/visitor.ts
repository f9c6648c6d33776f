// A tab of Chromium on the static site.

import { after, type TestContext } from "node:test";
import { newTab } from "../browser.ts";
import { Driver } from "../editor/driver.ts";
import { button, startPlainHost, visitStartPage } from "./support.ts";

export const host = await startPlainHost();
after(host.stop);

/** Without the service worker, which would fetch the whole site for each test. */
export async function visitSite(t: TestContext, expectedErrors?: RegExp): Promise<Driver> {
  const page = await newTab(t, { viewport: { width: 1000, height: 640 } }, expectedErrors);
  await page.context().addInitScript("delete Navigator.prototype.serviceWorker");
  await visitStartPage(page, host.address);
  return new Driver(page);
}

export async function openSample(driver: Driver, name: string): Promise<void> {
  await button(driver.page, new RegExp(`^${name} A `)).click();
  await driver.settle();
}

export async function goHome({ page }: Driver): Promise<void> {
  await page.getByRole("link", { name: "Start page" }).click();
  await page.locator(".drop-zone").waitFor();
}
