import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createSystem, testAgent } from 'mas-jest';
import { chromium, type Browser, type Page } from 'playwright-core';
import { CASES, controls, visit } from '../gcd-game/task';

const onPath = (name: string) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name));
const executablePath =
  process.env.CHROMIUM ?? ['chromium', 'chromium-browser', 'google-chrome'].flatMap(onPath).find(existsSync);

// In CI a missing browser is a failure.
const skipped = executablePath === undefined && !process.env.CI;
if (skipped) process.stderr.write('gcd-browser is skipped: install Chromium, or set CHROMIUM to its path.\n');

/** The game as a player meets it: buttons to click, and text to read. */
async function open(page: Page, x: number, y: number) {
  await page.goto(`${pathToFileURL(join(__dirname, 'index.html'))}?x=${x}&y=${y}`);
  return controls(
    // `force` skips the wait for a button to stop moving, which takes two frames a click.
    (move) => page.locator(`button:text-is("${move}")`).click({ force: true }),
    async () => {
      const [x, y, gcd, win] = await page.locator('output, #win:visible').allTextContents();
      return { x: Number(x), y: Number(y), gcd: Number(gcd), win: win === 'You win!' };
    },
  );
}

jest.setTimeout(240_000);

(skipped ? describe.skip : describe)('in Chromium', () => {
  let browser: Browser;
  let page: Page;

  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
    page = await browser.newPage();
  });

  afterAll(() => browser?.close());

  test.each(CASES)('($x, $y) has gcd $gcd', async (target) => {
    // It starts near the target, since a real click takes a while.
    const game = await open(page, target.x + 3, Math.abs(target.y - 4));
    const tester = testAgent(createSystem({ realTimeLimit: 30_000 }), 'tester', game, visit(target));

    await expect(tester).toPassTest();
    expect(tester.actions).toContain('left');
  });
});
