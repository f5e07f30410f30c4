import { join } from 'node:path'
import { expect, onTestFinished, vi } from 'vitest'
import { RETRY } from '../support/example.js'
import { folder, project, put, serve } from '../support/project.js'
import {
  browserTest,
  button,
  closed,
  eventually,
  listed,
  press,
  send,
  shows,
  texts,
  visit,
} from './support.js'

const REASON = 'It locks up on NFS.'
const reasonField = (page) => page.getByLabel('Why is it wrong?')

async function opened(writes = 'allow') {
  const shop = project()
  const entry = await shop.add('We chose SQLite.')
  shop.configure({ project: { writes } })
  const server = await serve(shop)
  return { shop, entry, server, page: await visit(server.link(entry)) }
}

async function contest(page, reason = REASON) {
  await button(page, 'Contest').click()
  await reasonField(page).fill(reason)
  await button(page, 'Add contest').click()
}

browserTest(
  'support, contest and supersede reach the KB that holds the entry, whatever its store',
  async () => {
    const shop = project({ project: {}, signed: { store: 'claims' } })
    const plain = await shop.add('We chose SQLite.', { agent: 'pi' })
    const signed = await shop.add('Releases need two approvals.', { kb: 'signed' })
    const server = await serve(shop, { kb: 'all', author: 'ann', agent: 'bot' })
    const page = await visit(server.link(plain))
    await texts(page, '.list .card .kb').toEqual(['signed', 'project'])
    await button(page, 'Support').click()
    await page.getByLabel('Evidence').fill('a load test\n\nhttps://example.com/run')
    await button(page, 'Add support').click()
    await closed(page)
    await shows(page, '.head', 'supported')
    expect((await shop.get(plain)).supports[0].evidence).toEqual([
      { ref: 'a load test' },
      { ref: 'https://example.com/run' },
    ])

    await button(page, 'Supersede').click()
    await page.getByLabel('What holds instead?').fill('We moved to Postgres.')
    await button(page, 'Replace it').click()
    await shows(page, '.text', 'We moved to Postgres.')
    expect((await shop.get(plain)).status).toBe('superseded')

    await page.getByLabel('KB').selectOption('signed')
    await listed(page).toEqual([signed.id])
    await page.locator('.list .card').click()
    await shows(page, '.head', signed.id)
    await contest(page)
    await shows(page, '[aria-label=Argument]', REASON)
    expect((await shop.get(signed)).contests).toMatchObject([{ reason: REASON }])
  },
)

browserTest('ask asks in the page: a no keeps the text, and a yes reaches as far as it says', async () => {
  const { page, shop, entry } = await opened('ask')
  await contest(page)
  await shows(page, 'dialog', `reason: ${REASON}`)
  await button(page, 'No').click()
  await shows(page, 'form [role=alert]', 'was not approved')
  expect(await shop.get(entry)).toEqual(entry)

  await button(page, 'Add contest').click()
  await button(page, 'Allow once').click()
  await closed(page)
  await shows(page, '[aria-label=Argument]', REASON)
  await contest(page, 'Second.')
  await button(page, 'Allow until the server stops').click()
  await closed(page)
  await shows(page, '[aria-label=Argument]', 'Second.')
  await contest(page, 'Third.')
  await shows(page, '[aria-label=Argument]', 'Third.')
})

browserTest('deny offers no button, and says where it is set', async () => {
  const shop = project()
  shop.put('src/retry.ts', RETRY)
  await shop.add('Retries are capped.', { evidence: ['src/retry.ts:1-4'] })
  shop.put('src/retry.ts', `// Retries.\n${RETRY}`)
  shop.configure({ project: { writes: 'deny' } })
  const page = await visit(`${(await serve(shop)).url}#/inbox`)
  await page.locator('[aria-label="Moved citations"] .card').click()
  await shows(page, '.actions', /"writes" is "deny".*config\.json/)
  expect(await page.locator(':is(.actions, .list) button').count()).toBe(0)
})

browserTest('an approval that has expired closes its dialog, and keeps the text', async () => {
  const config = folder()
  vi.stubEnv('XDG_CONFIG_HOME', config)
  onTestFinished(() => void vi.unstubAllEnvs())
  put(join(config, 'mootbook/config.json'), { writeConfirmTimeout: 1 })
  const { page, shop, entry } = await opened('ask')
  // The outcome is held back until the dialog has been seen, however slow the machine is.
  await page.route('**/api/outcome', (route) => shows(page, 'dialog', REASON).then(() => route.continue()))
  await contest(page)
  await shows(page, 'form [role=alert]', 'no answer came')
  await texts(page, 'dialog').toEqual([])
  expect(await reasonField(page).inputValue()).toBe(REASON)
  expect(await shop.get(entry)).toEqual(entry)
})

browserTest(
  'under a signed policy, a replacement that is only proposed says so, and an adjudicator takes it',
  async () => {
    const shop = project({ project: { store: 'claims' } })
    const entry = await shop.add('We chose SQLite.')
    await shop.use(async ({ ledger }) => {
      await ledger.amend({ action: 'found' })
      await ledger.amend({ action: 'set', anyone: ['write', 'support', 'contest'] })
    })
    // Another home has another key.
    vi.stubEnv('XDG_CONFIG_HOME', folder())
    onTestFinished(() => void vi.unstubAllEnvs())
    const server = await serve(shop)
    const page = await visit(server.link(entry))
    await press(page, 'u')
    await page.getByLabel('What holds instead?').fill('We moved to Postgres.')
    await send(page)
    await shows(page, '.toast.warn', 'Only proposed')
    await shows(page, '.head', 'contested')
    await server.close()

    vi.unstubAllEnvs()
    const judge = await visit((await serve(shop, { author: 'ann' })).link(entry))
    await shows(judge, '.sides ins', 'Postgres')
    await press(judge, 't')
    await send(judge)
    await shows(judge, '.text', 'We moved to Postgres.')
    await shows(judge, '.head', 'proposed')
    expect((await shop.get(entry)).status).toBe('superseded')
  },
)

browserTest('an edit changes only its own fields, and waits while it has not seen a change', async () => {
  const { page, shop, entry } = await opened()
  await press(page, 'e')
  await page.getByLabel('Scope').fill('src/db\n*.sql')
  await page.getByLabel('Last day').fill('2999-03-05')
  await shop.use((memory) => memory.edit({ id: entry.id, text: 'We chose SQLite 3.', author: 'bob' }))
  await shows(page, 'form [role=alert]', 'It now says: We chose SQLite 3.')
  await button(page, 'I have read it').click()
  await send(page)
  expect(await shop.get(entry)).toMatchObject({
    text: 'We chose SQLite 3.',
    scope: ['src/db', '*.sql'],
    until: '2999-03-05',
  })

  await shows(page, '.facts', 'holds until')
  await press(page, 'e')
  for (const label of ['Scope', 'Last day']) await page.getByLabel(label).fill('')
  await send(page)
  const { scope, until } = await shop.get(entry)
  expect([scope, until]).toEqual([undefined, undefined])
})

browserTest("a draft outlasts its entry's removal, and becomes a new entry", async () => {
  const { page, shop, entry } = await opened()
  await press(page, 'e')
  await page.keyboard.press('Control+A')
  await page.keyboard.type('We chose SQLite')
  await shop.use((memory) => memory.remove({ ids: [entry.id] }))
  await shows(page, '.empty', 'This entry is not here')
  await page.keyboard.type(', for its one file.')
  await page.reload()
  await button(page, 'Make a new entry of them').click()
  await button(page, 'Save entry').click()
  await shows(page, '.text', 'We chose SQLite, for its one file.')
})

browserTest('a draft that was put aside keeps its button when the entry no longer allows it', async () => {
  const { page, shop, entry } = await opened()
  await press(page, 'e')
  await page.getByLabel('Scope').fill('src/db')
  await page.keyboard.press('Escape')
  await shop.use((memory) => memory.contest({ id: entry.id, reason: REASON, author: 'bob' }))
  await shows(page, '.head', 'contested')
  await button(page, 'Edit').click()
  expect(await page.getByLabel('Scope').inputValue()).toBe('src/db')
  await button(page, 'Discard').click()
  await button(page, 'Edit').waitFor({ state: 'detached' })
})

browserTest('a late reply leaves the next form alone, and a late refusal is told', async () => {
  const { page, shop, entry } = await opened()
  const held = []
  await page.route('**/api/change', (route) => void held.push(route))
  async function sendAndMoveOn(reason) {
    await contest(page, reason)
    await eventually(() => held.length).toBe(1)
    await button(page, 'Support').click()
    await page.getByLabel('Note').fill('It held')
    await held.pop().continue()
  }
  await sendAndMoveOn('Use postgres://app:tusk42@db/app')
  await shows(page, '.toast.warn', /"Add contest" failed.*password/)
  await sendAndMoveOn(REASON)
  await page.locator('.toast.warn').waitFor({ state: 'detached' })
  await shows(page, '[aria-label=Argument]', REASON)
  expect(await page.locator('textarea:focus').inputValue()).toBe('It held')
  expect(await shop.events(entry)).toEqual(['write', 'contest'])
})

browserTest('a double click opens a form, and does not send it', async () => {
  const { page, shop, entry } = await opened()
  await button(page, 'Remove').click()
  await button(page, 'Remove it').hover()
  await page.mouse.down({ clickCount: 2 })
  await page.mouse.up({ clickCount: 2 })
  expect(await page.locator('form').getAttribute('aria-busy')).toBe('false')
  expect(await shop.get(entry)).toEqual(entry)
  await button(page, 'Remove it').click()
  await closed(page)
  await listed(page).toEqual([])
})

browserTest('"Still holds" confirms no code but that which was shown', async () => {
  const shop = project()
  shop.put('src/retry.ts', RETRY)
  const entry = await shop.add('Retries are capped.', { evidence: ['src/retry.ts:1-4'] })
  shop.put('src/retry.ts', RETRY.replace('15', '16'))
  const page = await visit((await serve(shop)).link(entry))
  await shows(page, '.side', 'not found in git')
  await press(page, 'h')
  await page.route('**/api/change', (route) => {
    shop.put('src/retry.ts', RETRY.replace('15', '900'))
    return route.continue()
  })
  await page.keyboard.press('Control+Enter')
  await shows(page, 'form [role=alert]', 'Its cited code has changed')
  await shows(page, '.code', '900 * 60_000')
  expect(await shop.events(entry)).toEqual(['write'])
})

browserTest('a form outlasts a stopped server, and the page says that it has stopped', async () => {
  const { page, server } = await opened()
  await press(page, 'c')
  await page.keyboard.type(REASON)
  await server.close()
  await shows(page, '.list [role=alert]', /The server (did not answer|is stopping)/)
  await button(page, 'Add contest').click()
  await shows(page, 'form [role=alert]', 'safe to send this again')
  expect(await reasonField(page).inputValue()).toBe(REASON)
})

browserTest('code that has gone is said to be so, and words never pass for its new place', async () => {
  const shop = project()
  shop.put('src/retry.ts', RETRY)
  const entry = await shop.add('Retries are capped.', { evidence: ['src/retry.ts:1-4'] })
  shop.commit()
  shop.git('rm', '-q', 'src/retry.ts')
  const page = await visit((await serve(shop)).link(entry))
  await texts(page, '.side').toEqual([
    expect.stringContaining('15 * 60_000'),
    expect.stringContaining('not found'),
  ])
  await press(page, 'h')
  await page.getByRole('radio', { name: /somewhere else/ }).check()
  await page.getByLabel('File and lines').fill('the gateway retries now')
  await button(page, 'Confirm').click()
  await shows(page, 'form [role=alert]', 'no place in the code')
  await page.getByRole('radio', { name: /is gone/ }).check()
  await send(page)
  expect((await shop.get(entry)).evidence).toEqual([
    { ref: 'src/retry.ts:1-4 (gone: the gateway retries now)' },
  ])
})
