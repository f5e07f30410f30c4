// How the tests and the benchmark start a browser.
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']
const folders = (process.env.PATH ?? '').split(delimiter)

export const NO_CHROMIUM = 'no Chromium is on PATH or named by MOOT_TEST_CHROMIUM'

/** Options for Playwright's `launch`. The flags keep the browser off the network. */
export const CHROMIUM = {
  executablePath:
    process.env.MOOT_TEST_CHROMIUM ||
    NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find((file) => existsSync(file)),
  args: [
    '--disable-gpu',
    '--disable-quic',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ],
}
