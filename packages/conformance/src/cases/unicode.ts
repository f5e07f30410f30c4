import assert from 'node:assert/strict'
import type { Case, Context } from '../case.js'
import { assertEntries, assertFinds, assertStoredExactly, assertVoice } from '../support/assertions.js'
import { listAll, read, write, writeAll } from '../support/entries.js'

const EXACT_TEXTS: readonly string[] = [
  'Z\u00fcrich, composed',
  'Zu\u0308rich, with a combining accent',
  'Ｆｕｌｌ width, a ﬁ ligature and İstanbul',
  '👩‍👩‍👧 🇨🇭 👍🏽 ❤️ 𠮷',
  'שלום עולם \u200f مرحبا',
  '\ufeffa BOM, a line\u2028separator, a no-break\u00a0space and a zero\u200bwidth one',
]

export const UNICODE: readonly Case[] = [
  {
    title: 'text is stored exactly, not normalised',
    run: ({ store }: Context): Promise<void> => assertStoredExactly(store, EXACT_TEXTS),
  },
  {
    title: 'accents match in either form, or left out',
    async run({ store }: Context): Promise<void> {
      const text = 'Décision: keep the Zürich mirror'
      const entries = await writeAll(store, [text.normalize('NFC'), text.normalize('NFD')])
      await write(store, 'Bystander')
      for (const query of ['decision', 'zurich', 'Z\u00fcrich', 'Zu\u0308rich', 'DÉCISION']) {
        await assertFinds(store, query, entries)
      }
    },
  },
  {
    title: 'Chinese, Japanese and Korean words are found inside a sentence',
    async run({ store }: Context): Promise<void> {
      const chinese = await write(store, '部署之前必须清空缓存')
      const japanese = await write(store, '本番ではキャッシュを使わない')
      const korean = await write(store, '배포하기 전에 캐시를 비운다')
      const mixed = await write(store, '使用Redis保存会话')
      for (const query of ['缓存', '清空缓存', '部署']) await assertFinds(store, query, [chinese])
      for (const query of ['キャッシュ', '本番']) await assertFinds(store, query, [japanese])
      for (const query of ['캐시', '배포']) await assertFinds(store, query, [korean])
      for (const query of ['redis', '会话']) await assertFinds(store, query, [mixed])
    },
  },
  {
    title: 'other alphabets match in any case, and emoji match too',
    async run({ store }: Context): Promise<void> {
      const russian = await write(store, 'Очистить Кеш')
      const rocket = await write(store, 'Ship it🚀today')
      await write(store, 'Hold it 🛑')
      await assertFinds(store, 'кеш', [russian])
      await assertFinds(store, '🚀', [rocket])
      await assertFinds(store, 'today', [rocket])
    },
  },
  {
    title: 'topics and authors can be in any script',
    async run({ store }: Context): Promise<void> {
      const entry = await write(store, 'Worldly', { topics: ['缓存', 'Cafe\u0301'], author: 'Zoë 山田' })
      await write(store, 'Bystander')
      assert.deepEqual(entry.topics, ['缓存', 'caf\u00e9'])
      assertVoice(await read(store, entry.id), 'Zoë 山田')
      for (const filter of [{ topic: '缓存' }, { topic: 'Caf\u00e9' }, { author: entry.author }]) {
        assertEntries(await listAll(store, filter), [entry], `list with ${JSON.stringify(filter)}`)
      }
    },
  },
]
