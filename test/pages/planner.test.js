/** The planner's page in Chromium, under its strict policy, with a real keyboard and mouse. */
import { afterAll, beforeAll, expect, test } from 'vitest';
import { resultsOf, startBrowser } from '../browser.js';

let site, page;
beforeAll(async () => {
  site = await startBrowser();
  page = await site.open(undefined, { path: '/demo/planner.html' });
  await page.selectOption('#speed', '0');
  await resultsOf(page, 3);
});
afterAll(() => site.stop());

/** Presses Tab until the focus is on that element. */
async function tabTo(locator) {
  for (let presses = 0; presses < 150; presses++) {
    if (await locator.evaluate((element) => element.matches(':focus'))) return;
    await page.keyboard.press('Tab');
  }
  throw new Error(`Tab never reaches ${locator}.`);
}

test('a planner finds a job, reads its schedule and expedites it, by keyboard alone', async () => {
  const { keyboard } = page;
  await tabTo(page.getByRole('searchbox', { name: 'Find a job' }));
  await keyboard.type('J196');
  await expect.poll(() => page.locator('twin-forecast th button').allInnerTexts()).toEqual(['J196 Housing']);

  await tabTo(page.getByRole('button', { name: 'Jobs', exact: true }));
  await keyboard.press('Space');
  await tabTo(page.getByRole('application'));
  await keyboard.press('ArrowDown');
  const [, job] = /^(J\d+)/.exec(await page.locator('[part=tip]', { hasText: /J\d/ }).innerText());
  await keyboard.press('Enter');

  await tabTo(page.getByRole('button', { name: 'Expedite a job' }));
  await keyboard.press('Enter');
  await page
    .getByRole('columnheader', { name: `${job} first` })
    .first()
    .waitFor();
  expect(await page.locator('twin-what-if [part~=jobs] tbody th').first().innerText()).toContain(job);

  await tabTo(page.getByRole('button', { name: 'Remove scenario F' }));
  await keyboard.press('Enter');
  await expect.poll(() => page.locator('[part=scenario]').count()).toBe(5);
  // The focus does not go with the form that held it.
  expect(await page.locator('twin-what-if :focus').count()).toBe(1);
  expect(await page.evaluate(() => [...window.errors, ...window.violations])).toEqual([]);
});

test('the wheel scrolls the page past the chart, and zooms it only with Ctrl', async () => {
  const canvas = page.locator('twin-gantt canvas');
  await page.getByRole('button', { name: 'Machines', exact: true }).click();
  await canvas.hover({ position: { x: 600, y: 10 } });
  const picture = () => canvas.evaluate((element) => element.toDataURL());
  const scrolled = () => page.evaluate(() => scrollY);
  const [before, top] = [await picture(), await scrolled()];

  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -300);
  await page.keyboard.up('Control');
  await expect.poll(async () => (await picture()) === before).toBe(false);
  expect(await scrolled()).toBe(top);
  await page.mouse.wheel(0, 200);
  await expect.poll(scrolled).toBeGreaterThan(top);
});
