import { expect } from 'vitest'
import type { KernelSuite } from '../support/kernels.js'
import { eventually, MISSING, md, notebookIn } from './notebook.js'

const ALTERED: [written: string, ...read: string[]][] = [
  ['* a\n* b', '- a\n- b'],
  ['1) a\n1) b', '1. a\n2. b'],
  ['- [x] a\n- [ ] b', '- [X] a\n- [ ] b'],
  ['__a__ _b_ <b>c</b> ^d^', '**a** *b* **c** <sup>d</sup>'],
  ['a  \r\nb<br>c', 'a\nb\nc'],
  ['&lt; &amp; &#42; \\* Array<string>', '< & * \\* Array<string>'],
  ['<http://a.example>', '[http://a.example](http://a.example)'],
  ['    not code', 'not code'],
  ['Title\n---', 'Title', '---'],
  ['~~~\n```\n~~~', '```\n\u200d```\n```'],
  ['a\u200bb', 'ab'],
  ['a\n{: custom-k="v"}\nb', 'a', 'b'],
  [`((${MISSING} "gone"))`, "(( 'gone'))"],
]

export function textTraps({ test, start }: KernelSuite) {
  test('trap 10: Markdown is parsed and printed again', async () => {
    const { create, texts } = await notebookIn(start())
    for (const [written, ...read] of ALTERED)
      expect.soft(await texts(await create('/Note', written))).toEqual(read)
  })

  test('trap 10: attribute values are trimmed, lose invisible characters, and are escaped in kramdown', async () => {
    const { write, setAttrs, attrs, kramdown } = await notebookIn(start())
    const [, id] = await write('a')
    await setAttrs(id, { 'custom-K': ' <a> & "b"\n{c}\u200b\u00a0d\ue000 ', 'custom-exact': 'eyJh-_9' })
    expect(await attrs(id)).toMatchObject({ 'custom-k': '<a> & "b"\n{c} d', 'custom-exact': 'eyJh-_9' })
    expect(await kramdown(id)).toContain('"&lt;a&gt; &amp; &quot;b&quot;_esc_newline_&#123;c&#125; d"')
  })

  test('trap 10: one bad attribute name refuses the whole call', async () => {
    const { write, code, attrs } = await notebookIn(start())
    const [, id] = await write('a')
    for (const name of ['custom-a_b', 'custom-1', 'custom-', 'custom-a.b', '1a']) {
      expect(await code('attr/setBlockAttrs', { id, attrs: { 'custom-good': 'v', [name]: 'v' } }), name).toBe(
        -1,
      )
    }
    expect(await attrs(id)).not.toHaveProperty('custom-good')
  })

  test('trap 10: the order of attributes in kramdown changes from read to read', async () => {
    const { write, kramdown } = await notebookIn(start())
    const [doc] = await write('a\n\n'.repeat(20))
    const first = await kramdown(doc)
    await eventually(() => kramdown(doc)).not.toBe(first)
  })

  test('trap 10: a block written with an id that its document has gets another', async () => {
    const { write, data, children } = await notebookIn(start())
    const [doc, id] = await write('a')
    await data('block/appendBlock', { parentID: doc, ...md(`b\n{: id="${id}"}`) })
    expect(await children(doc)).toMatchObject([{ id }, { id: expect.not.stringMatching(id), markdown: 'b' }])
  })
}
