import { describe, expect, test, vi } from 'vitest'
import { createMemory, createMemoryDriver, createMemoryStore, defineStore } from '../src/index.js'
import { detectLanguages, findFunctionWords } from '../src/search/language.js'

async function storeOf(texts: string[], store = createMemoryStore()) {
  for (const text of texts) await store.write({ topics: ['notes'], text, author: 'ann' })
  return store
}

async function search(texts: string[], query: string) {
  const { hits, widened } = await (await storeOf(texts)).search({ query })
  return { texts: hits.map(({ entry }) => entry.text), widened }
}

describe('languages', () => {
  test.each([
    ['ar', 'يتم حذف المستخدمين ليلا', 'مستخدم'],
    ['da', 'Forbindelserne lukkes om natten', 'forbindelse'],
    ['de', 'Die Verbindung bricht nachts ab', 'Verbindungen'],
    ['el', 'Οι συνδέσεις κλείνουν τη νύχτα', 'σύνδεση'],
    ['es', 'La conexión se cierra por la noche', 'conexiones'],
    ['fi', 'Tietokannan yhteys katkaistaan yöllä', 'tietokanta'],
    ['fr', 'Les sauvegardes sont chiffrées', 'chiffrer'],
    ['hi', 'लड़कियों की सूची', 'लड़की'],
    ['hu', 'A kapcsolatokat éjjel bontjuk', 'kapcsolat'],
    ['it', 'Le connessioni vengono chiuse', 'connessione'],
    ['nl', 'De koppelingen worden verbroken', 'koppeling'],
    ['no', 'Tilkoblingene blir stengt', 'tilkobling'],
    ['pt', 'As configurações são salvas', 'configuração'],
    ['ro', 'Conexiunile sunt închise noaptea', 'conexiune'],
    ['ru', 'Очистку таблицы запускаем ночью', 'очистка'],
    ['sv', 'Anslutningarna stängs på natten', 'anslutning'],
    ['tr', 'Bağlantılar geceleri kesilir', 'baglanti'],
  ])('F50: a word in %s finds another of its forms', async (language, text, query) => {
    expect(detectLanguages(text)).toContain(language)
    expect(await search([text, 'The bystander'], query)).toEqual({ texts: [text], widened: undefined })
  })

  test('a form that is found does not hide the others, and a rare form counts no more', async () => {
    const texts = ['Eine Verbindung ist offen', 'Eine Verbindung ist zu', 'Die Verbindungen sind offen']
    const { hits } = await (await storeOf(texts)).search({ query: 'Verbindung' })
    expect(hits.map(({ score }) => score)).toEqual(texts.map(() => hits[0]?.score))
  })

  test('English entries are not stemmed as another language of the store', async () => {
    const texts = ['Der Server wird nachts gestartet', 'We serve the files from disk']
    expect((await search(texts, 'server')).texts).toEqual([texts[0]])
  })

  test.each([
    'die war bin os com man',
    'why does the war file die?',
    'see /usr/bin and example.com, by José',
  ])('English keeps all its words: %s', async (prompt) =>
    expect((await findFunctionWords(prompt)).size).toBe(0),
  )

  test('a noun is no function word, although a list has it', async () => {
    const words = await findFunctionWords('¿por qué se borra la cuenta?')
    expect(['por', 'que', 'cuenta'].map((word) => words.has(word))).toEqual([true, true, false])
  })

  test('English words that are found take one call of the driver', async () => {
    const driver = createMemoryDriver()
    const calls = [vi.spyOn(driver, 'search'), vi.spyOn(driver, 'countLabels')]
    const store = defineStore(driver)
    await storeOf(['Webhooks retry three times'], store)
    await store.search({ query: 'webhook retries' })
    expect(calls.map(({ mock }) => mock.calls.length)).toEqual([1, 0])
  })
})

describe('widening', () => {
  const TEXTS = ['Authentication has a timeout', 'Names of node18 error 4040', 'Таблицы чистим ночью']

  test.each([
    ['authentcation', 'authentication'],
    ['uthentication', 'authentication'],
    ['authentcaton', 'authentication'],
    ['authentcate', 'authentication'],
    ['таблцы', 'таблицы'],
  ])('F51: %s is widened to %s', async (word, to) => {
    expect((await search(TEXTS, word)).widened).toEqual([{ word, to: [to] }])
  })

  test.each([
    '404',
    'node20',
    'au',
    'nams',
    'games timeout',
    `authentcation ${'a b c d e f g h j k l n o p q'} timeout`,
  ])('%s is not widened', async (query) => expect((await search(TEXTS, query)).widened).toBeUndefined())

  test('across KBs, a word is widened only if none has it', async () => {
    const stores = [await storeOf(['Authentication uses tokens']), await storeOf(['Authors sign off'])]
    const memory = await createMemory({
      scope: ['all'],
      kbs: stores.map((store, at) => ({
        name: `kb${at}`,
        store: 'memory',
        writes: 'allow',
        open: () => store,
      })),
    })
    const widened = await memory.search({ query: 'auth' })
    expect([widened.hits.length, widened.widened]).toEqual([2, [{ word: 'auth', to: ['auth*'] }]])
    await storeOf(['Ask the auth team'], stores[1])
    const exact = await memory.search({ query: 'auth' })
    expect([exact.hits.map(({ entry }) => entry.text), exact.widened]).toEqual([
      ['Ask the auth team'],
      undefined,
    ])
  })
})

test('a version among other words ranks its series after it, and a name before it is found', async () => {
  const texts = ['Crash in 3.8.1', 'Crash in 3.1.7', 'Crash in v3.1.8', 'Needs python3.11']
  expect((await search(texts, 'crash 3.1.8')).texts).toEqual(texts.slice(0, 3).reverse())
  for (const query of ['python', 'python3', '3.11'])
    expect((await search(texts, query)).texts[0]).toBe(texts[3])
})

test('a title that says little beyond the query comes first', async () => {
  const texts = [
    'Webhook retry with backoff and jitter\n\nSee below',
    'Webhook retry\n\nSee below, with backoff and jitter',
  ]
  expect((await search(texts, 'webhook retry')).texts).toEqual(texts.toReversed())
})

test('F55: a search never gives removed text', async () => {
  const store = createMemoryStore({ author: 'ann' })
  const { entry } = await store.write({ topics: ['notes'], text: 'Walrus' })
  await store.remove({ ids: [entry.id] })
  expect(await store.search({ query: 'walrus', status: ['removed'] })).toEqual({ hits: [] })
})
