import { describe, expect, test } from 'vitest'
import { normaliseTopic } from '../src/driver.js'
import { parseQuery, type QueryNode, wordsOf } from '../src/index.js'
import { findMatches, makeSnippet } from '../src/view.js'
import { Clone } from './support/clone.js'
import { seeded, seeds } from './support/random.js'

function spelled(node: QueryNode | null): string | null {
  if (!node) return null
  if (node.type === 'phrase') return node.words.join('_') + (node.prefix ? '*' : '')
  if (node.type === 'not') return `(${spelled(node.include)} not ${spelled(node.exclude)})`
  return `(${node.of.map(spelled).join(` ${node.type} `)})`
}

function wordsIn(node: QueryNode | null): string[] {
  if (!node) return []
  if (node.type === 'phrase') return node.words.length > 0 ? node.words : ['']
  return (node.type === 'not' ? [node.include, node.exclude] : node.of).flatMap(wordsIn)
}

function queryOf(text: string) {
  const { plain, strict } = parseQuery(text)
  return (strict ?? plain) as QueryNode
}

describe('parseQuery', () => {
  test.each([
    ['x OR y AND z', '(x or (y and z))'],
    ['x AND y NOT z', '(x and (y not z))'],
    ['x NOT y OR z', '((x not y) or z)'],
    ['x AND NOT y NOT z', '(x not (y or z))'],
    ['(x OR y) AND z', '((x or y) and z)'],
    ['x y AND z', '((x or y) and z)'],
    ['rate-limit AND z', '(rate_limit and z)'],
    ['"Hot path" cache', '(hot_path and (hot_path or cache))'],
    ['“hot path”*', 'hot_path*'],
    ['migr* plan', '(migr* or plan)'],
  ])('%s means %s', (text, meaning) => expect(spelled(parseQuery(text).strict)).toBe(meaning))

  test.each(['x and y', 'retry-loop AND', 'NOT NULL', 'x OR OR y', '(x OR y', 'size"10', 'close()'])(
    '%s is only plain words',
    (text) => expect(parseQuery(text)).toMatchObject({ strict: null, plain: expect.anything() }),
  )

  test.each([
    ['why do our webhooks retry?', '(webhooks or retry)'],
    ['to be', '(to or be)'],
    ['app.ts', '(app or ts or app_ts)'],
    ['清空缓存', '(清_空 or 空_缓 or 缓_存 or 清_空_缓_存)'],
    ['?!', null],
  ])('the words of %s are %s', (text, meaning) => expect(spelled(parseQuery(text).plain)).toBe(meaning))

  test('a pasted page makes a small query', () => {
    const page = seeds(50).map(
      (n) =>
        `${seeds(100)
          .map((m) => `w${n}x${m}`)
          .join('.')} x`,
    )
    const { plain, strict } = parseQuery(page.join(' OR '))
    expect([wordsIn(plain).length, strict]).toEqual([200, null])
    expect(parseQuery(`${'('.repeat(90)}x OR y${')'.repeat(90)}`).strict).toBeNull()
  })

  test('any text gives words that are safe to quote, and matches that are in order', () => {
    const random = seeded(1)
    const pieces = [
      ...[' AND ', ' OR ', ' NOT ', ' ', ' ', '"', '"', '(', ')', '*', 'cache', 'fooBar', '\0', '\ud83d'],
      ..."“”'`\\-.:^+{}[]|?$%_\n\u00a0\u3000\u0301é½℀⑴ﷺ＂＊ŉ缓存ｶﾞ한ำ🔥‼™",
    ]
    let strictOnes = 0
    const faults: string[] = []
    for (const _ of seeds(5000)) {
      const piece = () =>
        random.below(6) ? random.pick(pieces) : String.fromCodePoint(random.below(0x20000))
      const text = seeds(random.below(12)).map(piece).join('')
      const { plain, strict } = parseQuery(text)
      if (strict) strictOnes++
      const words = [...wordsIn(plain), ...wordsIn(strict), ...wordsOf(text)]
      if (words.some((word) => /^$|[\s!-/:-@[-`{-~“”]|\p{Cc}|\p{Cs}/u.test(word)))
        faults.push(`unsafe: ${text}`)
      const edges = plain ? findMatches(text, plain).flatMap(({ start, end }) => [start, end]) : []
      if (edges.some((edge, at) => edge < (edges[at - 1] ?? 0))) faults.push(`out of order: ${text}`)
    }
    expect(faults).toEqual([])
    expect(strictOnes).toBeGreaterThan(100)
  })
})

test.each([
  ['Décision: Zu\u0308rich Straße', 'decision zurich strasse'],
  ['parseHTTPReply now', 'parsehttpreply now parse http reply'],
  ['ｷｬｯｼｭ ＡＢ', 'キ ャ ッ シ ュ ab'],
  ['fooBar缓存', 'foobar 缓 存 foo bar'],
  ['葛\u{e0100}城 한글', '葛 城 한 글'],
  ['ship🔥it ❤️', 'ship 🔥 it ❤'],
])('the words to index for %s are %s', (text, words) => expect(wordsOf(text).join(' ')).toBe(words))

test.each([
  ['KeymasterAuth', 'keymaster-auth'],
  [' keymaster__auth ', 'keymaster-auth'],
  ['parseHTTPReply', 'parse-http-reply'],
  ['Cafe\u0301Menü', 'café-menü'],
  ['C++', 'c++'],
  ['缓存 策略', '缓存-策略'],
  ['-_-', ''],
])('the topic %s is %s, and stays so', (topic, normal) => {
  expect([normaliseTopic(topic), normaliseTopic(normal)]).toEqual([normal, normal])
})

describe('matches and snippets', () => {
  test.each([
    ['Retries retry', 'retrying', ['Retries', 'retry']],
    ['the Zürich mirror', 'the zurich', ['Zürich']],
    ['migrations', 'migr*', ['migrations']],
    ['x y', 'x NOT y', ['x']],
    ['清空缓存之后缓存', '缓存', ['缓存', '缓存']],
    ['先清空缓存吧', '清空缓存', ['清空缓存']],
    ['使用Redis做缓存', 'redis 缓存', ['Redis', '缓存']],
    ['使用Redis缓存吧', '"redis缓存"', ['Redis', '缓存']],
    ['a 🔥 b', '🔥', ['🔥']],
  ])('in %s, %s matches %j', (text, query, expected) => {
    expect(findMatches(text, queryOf(query)).map(({ start, end }) => text.slice(start, end))).toEqual(
      expected,
    )
  })

  const filler = 'lorem ipsum\n'.repeat(50)
  test.each([
    [`alpha ${filler} alpha beta ${filler}`, 'alpha beta', 'alpha beta'],
    [`${filler} omega`, 'omega', 'omega'],
    [`${'文'.repeat(500)}Redis${'文'.repeat(500)}`, 'redis', 'Redis'],
    [`${filler}${'缓存'.repeat(500)}`, '缓存', '缓存'],
    [`x${'🔥'.repeat(300)}-word-${'🔥'.repeat(300)}`, 'word', 'word'],
  ])('snippet %# is one short line around the best match', (text, query, wanted) => {
    const snippet = makeSnippet(text, queryOf(query))
    expect(snippet).toContain(wanted)
    expect(snippet).toMatch(/^…[^\n\p{Cs}]+$/u)
    expect(snippet.length).toBeLessThan(230)
  })

  test('without a match, a snippet is the beginning', () => {
    expect(makeSnippet(`start ${filler}`, queryOf('absent'))).toMatch(/^start lorem .*m…$/)
    expect(makeSnippet(' short\n text ')).toBe('short text')
  })
})

test('NOT is an operator unless an entry has those very words', async () => {
  const clone = new Clone()
  const plain = await clone.write('insert failed')
  await clone.write('insert failed: the column is NOT NULLABLE, so null is refused')
  expect(await clone.found('failed NOT NULL')).toEqual([plain])
  const quoting = await clone.write('insert failed: NOT NULL constraint')
  expect(await clone.found('failed NOT NULL')).toContain(quoting)
})
