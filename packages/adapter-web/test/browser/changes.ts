import { openProject } from '@mootbook/sdk'
import { expect } from 'vitest'
import { project, serve } from '../support/project.js'
import { browserTest, button, listed, shows, texts, visit } from './support.js'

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
    await shows(page, '.tree', REASON)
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
  await shows(page, '.tree', REASON)
  await contest(page, 'Second.')
  await button(page, 'Allow until the server stops').click()
  await shows(page, '.tree', 'Second.')
  await contest(page, 'Third.')
  await shows(page, '.tree', 'Third.')
})

browserTest('deny offers no button, and says where it is set', async () => {
  const { page } = await opened('deny')
  await shows(page, '.actions', /"writes" is "deny".*config\.json/)
  expect(await page.locator('.actions button').count()).toBe(0)
})

browserTest('a verdict is not given on a contest that its user has not seen', async () => {
  const { page, shop, entry } = await opened()
  await button(page, 'Resolve').click()
  await page.getByRole('radio', { name: /^Accept/ }).check()
  await page.getByLabel('Note').fill('Settled.')
  await shop.use((memory) => memory.contest({ id: entry.id, reason: REASON, author: 'bob' }))
  // Coming back to the window refreshes the entry, which must not pass for having read it.
  await page.evaluate(() => dispatchEvent(new Event('focus')))
  await shows(page, '.tree', REASON)
  await button(page, 'Resolve it').click()
  await shows(page, 'form [role=alert]', 'the entry has changed')
  expect((await shop.get(entry)).status).toBe('contested')
  await button(page, 'Resolve it').click()
  await shows(page, '.head', 'accepted')
  expect((await shop.get(entry)).resolution.note).toBe('Settled.')
})

browserTest('typed text outlasts a refusal, a reload, a closed entry and a stopped server', async () => {
  const { page, shop, entry, server } = await opened()
  const secret = 'Try postgres://app:tusk42@db/app'
  await contest(page, secret)
  await page.locator('form [role=alert]').waitFor()
  expect(await reasonField(page).inputValue()).toBe(secret)
  await reasonField(page).fill(REASON)
  await page.reload()
  expect(await reasonField(page).inputValue()).toBe(REASON)

  await shop.use((memory) => memory.resolve({ id: entry.id, verdict: 'retract' }))
  await button(page, 'Add contest').click()
  await shows(page, '.head', 'retracted')
  await server.close()
  await button(page, 'Add contest').click()
  await shows(page, 'form [role=alert]', 'The server did not answer')
  expect(await reasonField(page).inputValue()).toBe(REASON)
})

browserTest("a person takes one of an agent's proposals and declines the other", async () => {
  const shop = project()
  const entry = await shop.add('We chose SQLite.')
  const agent = await openProject(shop.root, { author: 'ann', agent: 'bot' })
  for (const text of ['We chose Redis.', 'We chose SQLite 3.']) await agent.edit({ id: entry.id, text })
  await agent.close()
  const page = await visit((await serve(shop)).link(entry))
  await shows(page, '.list .card', 'proposes an edit: We chose Redis.')

  await button(page, 'Resolve').click()
  await page.getByLabel(/Take the proposal.*SQLite 3/).check()
  await button(page, 'Resolve it').click()
  await shows(page, '.text', 'We chose SQLite 3.')
  await shows(page, '.facts', 'edited by bot for ann')

  await button(page, 'Resolve').click()
  await page.getByLabel(/Decline the proposal/).check()
  await button(page, 'Resolve it').click()
  await shows(page, '.head', 'proposed')
  await shows(page, '.list .card', 'declined by')
})
