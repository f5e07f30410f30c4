import { contentOf, kramdownOf, markdownOf } from '../print.js'
import { type Endpoints, id, Refusal, string } from '../request.js'
import { type Block, rootOf, section } from '../tree.js'

const MISS_INTERVAL_MS = 3000

function describe(block: Block) {
  const fields = { subType: block.subtype, content: contentOf(block), markdown: markdownOf(block) }
  return {
    id: block.id,
    type: block.type,
    ...Object.fromEntries(Object.entries(fields).filter(([, text]) => text)),
  }
}

export const blockReads: Endpoints = {
  'block/getBlockKramdown'(body, workspace) {
    const block = workspace.find(id(body.id))
    return { id: body.id, kramdown: block ? kramdownOf(block) : '' }
  },

  'block/getBlockKramdowns'(body, workspace) {
    const blocks: Block[] = body.ids.flatMap((id) => workspace.find(id) ?? [])
    return Object.fromEntries(blocks.map((block) => [block.id, kramdownOf(block)]))
  },

  'block/getChildBlocks'(body, workspace) {
    const block = workspace.find(id(body.id))
    return (block?.type === 'h' ? section(block) : (block?.children ?? [])).map(describe)
  },

  'block/checkBlockExist': (body, workspace) => workspace.find(string(body.id)) !== undefined,

  'block/getBlockInfo'(body, workspace) {
    const block = workspace.find(string(body.id))
    if (!block) {
      // A miss makes the kernel search its files, which it does only so often; until then it claims to be indexing.
      const tooSoon = Date.now() - workspace.lastMissAt < MISS_INTERVAL_MS
      if (tooSoon || workspace.tasks.busy) throw new Refusal('Indexing.', 3)
      workspace.lastMissAt = Date.now()
      throw new Refusal('There is no such block.')
    }
    const { box, path } = workspace.locate(block)
    return { box, path, rootID: rootOf(block).id, rootTitle: rootOf(block).attrs.title }
  },
}
