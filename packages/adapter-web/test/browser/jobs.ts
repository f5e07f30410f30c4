// A reviewer's jobs, on plain and on signed events. stores.ts does the first three on the stores that are servers.

import { describe, expect } from 'vitest'
import { RETRY } from '../support/example.js'
import { project, serve } from '../support/project.js'
import {
  browserTest,
  button,
  closed,
  listed,
  press,
  send,
  shows,
  tab,
  texts,
  visit,
  waiting,
} from './support.js'

const CENTS =
  'export const toCents = (amount) => Math.round(amount * 100)\nexport const fromCents = (cents) => cents / 100\n'

async function openNext(page, { id }) {
  await page.keyboard.press('j')
  await shows(page, '.detail[aria-busy=false] .head', id)
}

/** Everything arrives while the page is open, and nothing reloads it. */
export async function workInbox(shop) {
  shop.put('src/retry.ts', RETRY)
  shop.put('src/money.ts', CENTS)
  const rule = await shop.add('Deploys need two approvals.')
  const doubted = await shop.add('We chose SQLite.')
  const stale = await shop.add('Retries stop at a quarter of an hour.', { evidence: ['src/retry.ts:1-4'] })
  const moved = [
    await shop.add('Money is in cents.', { evidence: ['src/money.ts:1'] }),
    await shop.add('Only invoices show decimals.', { evidence: ['src/money.ts:2'] }),
  ]
  shop.commit()
  const page = await visit(`${(await serve(shop)).url}#/inbox`)
  await shows(page, '.empty', 'Nothing waits for a person')

  await shop.use((memory) =>
    memory.supersede({ id: rule.id, text: 'Deploys need one approval.', agent: 'pi' }),
  )
  await shop.use((memory) => memory.contest({ id: doubted.id, reason: 'It locks up on NFS.', author: 'bob' }))
  const freeze = await shop.add('Nothing is merged in the freeze.', { until: '2020-01-01' })
  const learned = await shop.add('The checkout tests share a port.', { agent: 'pi' })
  shop.put('src/retry.ts', RETRY.replace('15 *', '16 *'))
  shop.put('src/money.ts', `// Amounts.\n${CENTS}`)
  await waiting(page).toEqual(['7'])
  await listed(page).toEqual(
    [rule, doubted, stale, freeze, learned, ...moved.toReversed()].map(({ id }) => id),
  )

  async function settle(key) {
    const before = await page.locator('.list .card .id').count()
    await press(page, key)
    await send(page)
    await listed(page).toHaveLength(before - 1)
  }
  await openNext(page, rule)
  await texts(page, '[aria-label^=Proposal] :is(del, ins)').toEqual(['two approvals', 'one approval'])
  await settle('t')
  await shows(page, '.text', 'one approval')
  await openNext(page, doubted)
  await settle('a')
  await openNext(page, stale)
  await texts(page, '.code :is(del, ins)').toEqual(
    [15, 16].map((minutes) => `  const ceiling = ${minutes} * 60_000`),
  )
  await settle('h')
  await openNext(page, freeze)
  await settle('x')
  await openNext(page, learned)
  await settle('s')
  await page.keyboard.press('b')
  await page.locator('.list form:focus').waitFor()
  await send(page)
  await shows(page, '.empty', 'Nothing waits for a person')
  await waiting(page).toEqual([])

  const statuses = []
  for (const entry of [rule, doubted, freeze, learned]) statuses.push((await shop.get(entry)).status)
  expect(statuses).toEqual(['superseded', 'accepted', 'retracted', 'supported'])
  for (const [entry, ref] of [
    [stale, 'src/retry.ts:1-4'],
    [moved[0], 'src/money.ts:2'],
    [moved[1], 'src/money.ts:3'],
  ])
    expect((await shop.get(entry)).evidence).toMatchObject([{ ref, freshness: 'fresh' }])
}

export async function writeEntry(page, shop) {
  await page.getByRole('link', { name: 'New entry' }).click()
  await shows(page, 'form .signature', 'as dana')
  const text = page.getByLabel('What should be remembered')
  await text.fill('Use postgres://app:tusk42@db/app')
  await page.getByLabel('Topics').fill('Billing, db')
  await page.getByLabel('Kind').fill('constraint')
  await page.getByLabel('Scope').fill('src/billing')
  await page.getByLabel('Last day').fill('2999-03-05')
  await page.getByLabel('Pin it').check()
  await button(page, 'Save entry').click()
  await shows(page, 'form [role=alert]', 'password')
  await text.fill('Money is in **whole** cents.')
  await page.reload()
  await shows(page, '.preview strong', 'whole')
  await shows(page, '.preview', 'governs src/billing')
  await button(page, 'Save entry').click()
  await shows(page, '.detail .facts', 'pinned')
  const { entries } = await shop.use((memory) => memory.list({ topic: 'billing' }))
  expect(entries).toMatchObject([
    {
      kind: 'constraint',
      scope: ['src/billing'],
      until: '2999-03-05',
      pinned: true,
      author: expect.stringContaining('dana'),
    },
  ])
  await button(page, 'Unpin').click()
  await button(page, 'Unpin it').click()
  await button(page, 'Pin').waitFor()
  expect((await shop.get(entries[0])).pinned).toBeUndefined()
}

export async function settleLookAlikes(page, shop) {
  const pool = (object) => ({ claim: { subject: 'pool', predicate: 'holds', object } })
  const rivals = [
    await shop.add('Ten connections.', pool('10')),
    await shop.add('Four are enough.', pool('4')),
  ]
  const first = await shop.add('Deploys need the office VPN.')
  const again = await shop.add('Deploys always need the VPN of the office.')
  await tab(page, 'Inbox')
  await texts(page, '.pair > .meta').toEqual(['Rival claims', 'Likely repeat'])
  for (const [title, shown, choice] of [
    ['Rival claims', 'Ten connections.', /Keep both/],
    ['Likely repeat', first.text, `Keep ${first.id}, in place`],
  ]) {
    await page.locator('.pair', { hasText: title }).click()
    await shows(page, '.alike .side:last-child', shown)
    await press(page, 'm')
    await page.getByRole('radio', { name: choice }).check()
    await send(page)
    await texts(page, '.pair > .meta').not.toContain(title)
  }
  expect(await shop.get(again)).toMatchObject({ status: 'superseded', supersededBy: first.id })
  for (const entry of [...rivals, first]) expect((await shop.get(entry)).status).toBe('proposed')
}

describe.each(['jsonl', 'claims'])('on %s', (store) => {
  const create = () => project({ project: { store } })

  browserTest('the inbox is worked to its end by keyboard', () => workInbox(create()))

  browserTest('an entry is written with its terms, and look-alikes are merged or kept', async () => {
    const shop = create()
    const page = await visit((await serve(shop)).url)
    await writeEntry(page, shop)
    await settleLookAlikes(page, shop)
    if (store === 'claims') expect((await shop.use(({ ledger }) => ledger.verify())).problems).toEqual([])
  })

  browserTest('a second press acts neither on an unread objection nor on the next item', async () => {
    const shop = create()
    const [next, entry] = [
      await shop.add('Tests share a port.', { agent: 'pi' }),
      await shop.add('We chose SQLite.', { agent: 'pi' }),
    ]
    const page = await visit(`${(await serve(shop)).url}#/inbox`)
    const twice = async () => {
      for (const _ of [1, 2]) await page.keyboard.press('Control+Enter')
    }
    await listed(page).toHaveLength(2)
    await openNext(page, entry)
    await press(page, 'a')
    // The objection arrives between the key press and the server, so the page cannot have shown it.
    await page.route(
      '**/api/change',
      async (route) => {
        await shop.use((memory) => memory.contest({ id: entry.id, reason: 'It locks up.', author: 'bob' }))
        await route.continue()
      },
      { times: 1 },
    )
    await twice()
    await shows(page, 'form [role=alert]', 'objects: It locks up.')
    await twice()
    await page.reload()
    await page.getByLabel('Note').focus()
    await twice()
    await button(page, 'I have read it').click()
    expect(await shop.events(entry)).toEqual(['write', 'contest'])
    await twice()
    await listed(page).toEqual([next.id])
    await twice()
    await shows(page, '.head', `accepted note ${entry.id}`)
    expect([await shop.events(entry), await shop.events(next)]).toEqual([
      ['write', 'contest', 'resolve'],
      ['write'],
    ])
  })

  browserTest('a request whose reply was lost is sent again, and makes no second event', async () => {
    const shop = create()
    const entry = await shop.add('We chose SQLite.')
    const page = await visit((await serve(shop)).link(entry))
    await page.route('**/api/change', (route) => route.fetch().then(() => route.abort()), { times: 1 })
    await press(page, 'c')
    await page.keyboard.type('It locks up.')
    await page.keyboard.press('Control+Enter')
    await shows(page, 'form [role=alert]', 'safe to send this again')
    await page.reload()
    await button(page, 'Add contest').click()
    await closed(page)
    expect(await shop.events(entry)).toEqual(['write', 'contest'])
  })

  browserTest('changes from elsewhere arrive around the caret, and a branch shows what it does', async () => {
    const shop = create()
    const entry = await shop.add('Exports are kept for a week.')
    shop.commit()
    const page = await visit((await serve(shop)).link(entry))
    await press(page, 'c')
    await page.keyboard.type('Too long')
    for (const _ of 'long') await page.keyboard.press('ArrowLeft')
    shop.git('switch', '-qc', 'side')
    await shop.use((memory) =>
      memory.supersede({ id: entry.id, text: 'Exports are kept for a month.', author: 'bob' }),
    )
    await shows(page, '.head', 'superseded')
    await page.keyboard.type('very ')
    expect(await page.locator('textarea:focus').inputValue()).toBe('Too very long')
    await button(page, 'Discard').click()
    await shows(page, '.history .sides', 'month')
    shop.commit()

    await tab(page, 'This branch')
    await shows(page, '.tally', '1 superseded')
    await texts(page, '[aria-label="What people wrote"] :is(del, ins)').toEqual(['week', 'month'])
    shop.git('switch', '-q', 'main')
    await shows(page, '.empty', 'No change to memory since main')

    await shop.use((memory) => memory.supersede({ id: entry.id, text: 'Exports are kept for a day.' }))
    shop.commit()
    shop.git('merge', '-q', 'side')
    await waiting(page).toEqual(['1'])
    await tab(page, 'Inbox')
    await page.locator('[aria-label=Conflicts] .card').click()
    await texts(page, '[aria-label=Conflict] ins').toEqual(expect.arrayContaining(['month', 'day']))
    await press(page, 'p')
    await page.getByRole('radio', { name: /by bob/ }).check()
    await send(page)
    await waiting(page).toEqual([])
    expect((await shop.use((memory) => memory.list())).entries).toMatchObject([
      { text: 'Exports are kept for a month.' },
    ])
  })

  browserTest('the tree counts what is known, and an agent is given exactly what context gives', async () => {
    const shop = create()
    shop.put('src/retry.ts', RETRY)
    shop.put('docs/intro.md', 'Hello.\n')
    await shop.add('Webhooks retry with back-off.', { evidence: ['src/retry.ts:1-4'] })
    const rule = await shop.add('Amounts are integer cents.', { scope: ['src/billing'] })
    await shop.use((memory) => memory.contest({ id: rule.id, reason: 'Not for yen.', author: 'bob' }))
    shop.put('src/retry.ts', RETRY.replace('15', '16'))
    const page = await visit(`${(await serve(shop)).url}#/code`)
    await page.locator('a.row', { hasText: 'src' }).click()
    await texts(page, 'a.row').toEqual([
      '▾shop2 known 1 contested 1 stale ',
      '▸docs',
      '▾src2 known 1 contested 1 stale ',
      'billing not in git1 known 1 contested ',
      'retry.ts1 known 1 stale ',
    ])
    await texts(page, '[aria-label="What is known"] .card').toHaveLength(2)
    const task = { query: 'why do webhooks retry with back-off?', files: ['src/billing/tax.ts'] }
    await page.getByLabel('Prompt').fill(task.query)
    await page.getByLabel('Files, one').fill(task.files[0])
    const { text, entries } = await shop.use((memory) => memory.context(task))
    expect(entries).toHaveLength(2)
    await texts(page, '.given').toEqual([text])
  })
})
