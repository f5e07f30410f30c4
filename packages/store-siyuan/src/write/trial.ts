// Before the first write to a version of SiYuan, proves in a scratch document all that writes rely on.
import { MootError, messageOf, newerFormatError } from '@mootbook/core'
import { encodeJson, formatAttributes, LOG_ATTRIBUTE, STORE_PREFIX } from '../format/attributes.js'
import { insertBlocks, newBlockId, type Request, sqlText, updateBlock } from '../kernel/api.js'
import { explainFailedTrial } from '../kernel/health.js'
import { hasCode } from '../kernel/kernel.js'
import type { Doc } from '../mirror/doc.js'
import type { Mirror } from '../mirror/mirror.js'
import { Writer } from './writer.js'

const TITLE = 'Mootbook trial'
const OPENING = 'Mootbook is trying out this version of SiYuan. If this document stays, delete it.'
/** More than the 64 rows at which the kernel cuts a result. */
const ROWS = 70
const ATTRIBUTE: string = `${STORE_PREFIX}trial`
/** As long as an event, and with all the characters that one can have. */
const VALUE: string = encodeJson({ text: '"<a> & ü?~ 清空 >>>???'.repeat(200) })

/** Resolves to whether the kernel did as expected. It may also say no by throwing. */
type Step = () => Promise<boolean>

function listSteps(mirror: Mirror, id: string): Record<string, Step> {
  const writer = new Writer(mirror)
  const { kernel, notebook } = mirror
  let texts = [OPENING, '## Heading', ...Array.from({ length: ROWS }, (_, row) => `Row ${row}`)]
  const blockId = (at: number): string => writer.requireDoc(id).blocks[at]?.id ?? ''

  /** Resolves once the document has exactly `texts`. */
  async function write(requests: Request[] | (() => Promise<void>)): Promise<true> {
    const isDone = ({ blocks }: Doc): boolean =>
      blocks.map(({ markdown }) => markdown).join() === texts.join()
    await writer.write(id, requests, { what: 'the trial', isDone })
    return true
  }

  return {
    async 'a write reads back'() {
      // The mark of a log keeps the document from counting as a note.
      const markdown = texts.with(0, `${OPENING}\n${formatAttributes({ [LOG_ATTRIBUTE]: `${id} trial` })}`)
      const document = { notebook, above: [], id, title: TITLE, markdown: markdown.join('\n\n') }
      await write(() => kernel.createDocument(document))
      texts = [...texts.toSpliced(2, 1, 'Inserted', 'Updated'), 'Appended']
      const row = blockId(2)
      return write([
        updateBlock(row, 'Updated'),
        insertBlocks('Inserted', id, row),
        insertBlocks('Appended', id),
      ])
    },

    async 'attributes survive'() {
      await writer.setAttributes(id, { [ATTRIBUTE]: VALUE })
      texts = texts.with(3, 'Marked')
      await write([updateBlock(blockId(3), `Marked\n${formatAttributes({ [ATTRIBUTE]: VALUE })}`)])
      const { role, attributes, blocks } = writer.requireDoc(id)
      return (
        role !== undefined && [attributes, blocks[3]?.attributes].every((each) => each?.[ATTRIBUTE] === VALUE)
      )
    },

    'deleting a block spares its neighbours'() {
      const doomed = [1, 5]
      texts = texts.filter((_, at) => !doomed.includes(at))
      return write(doomed.map((at) => ['block/deleteBlock', { id: blockId(at) }]))
    },

    async 'SQL pages'() {
      const ids = [id, ...texts.map((_, at) => blockId(at))].sort()
      for (const offset of [0, ROWS]) {
        const stmt = `SELECT DISTINCT id FROM blocks WHERE root_id = ${sqlText(id)} ORDER BY id LIMIT ${ROWS} OFFSET ${offset}`
        const page = (await kernel.call('query/sql', { stmt, mode: 'readonly' })) ?? []
        if (page.map((row) => row.id).join() !== ids.slice(offset, offset + ROWS).join()) return false
      }
      return true
    },
  }
}

/** Whether an error shows how the kernel behaves, and not only that it could not be reached or was busy. */
function isVerdict(error: unknown): boolean {
  if (hasCode(error, 'UNVERIFIED')) return error.cause === undefined || isVerdict(error.cause)
  return hasCode(error, 'STORAGE')
}

async function passes(step: Step): Promise<boolean> {
  try {
    return await step()
  } catch (error) {
    if (isVerdict(error)) return false
    const cause = hasCode(error, 'UNVERIFIED') ? error.cause : error
    if (!(cause instanceof MootError)) throw error
    const message = `Nothing was stored, because the trial of this version of SiYuan was cut short. ${messageOf(cause)}`
    throw new MootError(cause.code, message)
  }
}

/** Resolves to true, or to the name of the first step that failed. */
async function runTrial(mirror: Mirror): Promise<true | string> {
  const id = newBlockId()
  async function remove(): Promise<true> {
    if (await mirror.exists(id)) await mirror.deleteDocument(id)
    return true
  }
  try {
    for (const [name, step] of Object.entries(listSteps(mirror, id))) if (!(await passes(step))) return name
    return (await passes(remove)) || 'a document can be removed'
  } finally {
    await remove().catch(() => {})
  }
}

/**
 * Rejects if a later release has written to the notebook, or the kernel fails its trial. Call it before each change,
 * because SiYuan can be upgraded while we run. The change has passed the write gate by then, and so has the trial.
 */
export async function checkWritable(mirror: Mirror): Promise<void> {
  const { kernel } = mirror
  const newer = mirror.findNewerFormat()
  if (newer) throw newerFormatError(newer)
  const { version, verdict: known } = await kernel.readVerdict()
  const verdict = known ?? (await runTrial(mirror))
  if (known === undefined) kernel.memo.update(({ trials }) => ({ trials: { ...trials, [version]: verdict } }))
  if (verdict !== true) throw new MootError('UNSUPPORTED', explainFailedTrial(version, verdict))
}
