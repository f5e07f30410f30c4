import { cpSync } from 'node:fs'
import { type Browser, chromium } from 'playwright-core'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { CHROMIUM, NO_CHROMIUM } from '../../../../scripts/chromium.mjs'
import { writeExample } from '../support/example.js'
import { project } from '../support/project.js'

/** Only a guard against hangs. */
const PATIENCE_MS = 90_000

let browser: Promise<Browser> | undefined
afterAll(async () => (await browser)?.close(), 60_000)

export function browserTest(title, body) {
  if (CHROMIUM.executablePath) test(`real Chromium: ${title}`, body)
  else test.skip(`${title} (skipped: ${NO_CHROMIUM})`, body)
}

/** A page in a new profile. The test fails if a script throws, breaks the policy, or asks for anything from elsewhere. */
export async function visit(url, options = {}) {
  browser ??= chromium.launch(CHROMIUM)
  const context = await (await browser).newContext({ viewport: { width: 1280, height: 800 }, ...options })
  context.setDefaultTimeout(PATIENCE_MS)
  const faults = []
  const home = url.startsWith('file:') ? 'file:' : `${new URL(url).origin}/`
  await context.route(
    ({ href }) => !href.startsWith(home),
    (route) => {
      faults.push(`asked for ${route.request().url()}`)
      return route.abort()
    },
  )
  context.on('weberror', (error) => faults.push(String(error.error())))
  context.on('dialog', (dialog) => faults.push(`a dialog said ${dialog.message()}`) && dialog.dismiss())
  context.on(
    'console',
    (line) => /Content.Security.Policy|Trusted/i.test(line.text()) && faults.push(line.text()),
  )
  onTestFinished(async () => {
    await context.close()
    expect(faults).toEqual([])
  })
  const page = await context.newPage()
  await page.goto(url)
  return page
}

let template: Promise<{ root: string; entries: Awaited<ReturnType<typeof writeExample>> }> | undefined

/** A project of its own with the example memory, which is written once and then copied. */
export async function exampleProject() {
  template ??= (async ({ root }) => ({ root, entries: await writeExample(root) }))(project())
  const { root, entries } = await template
  const shop = project()
  cpSync(root, shop.root, { recursive: true, filter: (path) => !path.endsWith('.git') })
  return { ...entries, shop }
}

export const eventually = (read) => expect.poll(read, { timeout: PATIENCE_MS, interval: 25 })
export const texts = (page, selector) => eventually(() => page.locator(selector).allTextContents())
export const listed = (page) => texts(page, '.list .card .id')
export const tab = (page, name) => page.getByRole('navigation').getByRole('link', { name }).click()
export const waiting = (page) => texts(page, 'nav .count')
export const button = (page, name) => page.getByRole('button', { name, exact: true })
export const shows = (page, selector, text) =>
  page.locator(selector).filter({ hasText: text }).first().waitFor()

/** Opens an action's form by its key, once the entry offers it. */
export async function press(page, key) {
  await page.locator(`.actions:not([inert]) [aria-keyshortcuts="${key}"]`).waitFor()
  await page.keyboard.press(key)
  await page.locator('.actions form:focus-within').waitFor()
}

/** A form closes when its reply comes. The change itself can show sooner, and its message does not stay. */
export const closed = (page) => page.locator('form').waitFor({ state: 'detached' })

/** Sends the open form by its keys, and waits until it has closed. */
export async function send(page) {
  await page.keyboard.press('Control+Enter')
  await closed(page)
}
