import { isAttributeName, storedValue } from '../attributes.js'
import { type Endpoints, existing, id, Refusal } from '../request.js'
import { type Block, rootOf } from '../tree.js'

const attrsOf = (block: Block) => ({ ...block.attrs, id: block.id })

export const attrs: Endpoints = {
  'attr/getBlockAttrs'(body, workspace) {
    const block = workspace.find(id(body.id))
    return block ? attrsOf(block) : (workspace.cachedAttrs.get(body.id) ?? {})
  },

  'attr/batchGetBlockAttrs'(body, workspace) {
    const blocks: Block[] = body.ids.flatMap((id) => workspace.find(id) ?? [])
    return Object.fromEntries(blocks.map((block) => [block.id, attrsOf(block)]))
  },

  'attr/setBlockAttrs'(body, workspace) {
    if (!body.attrs || typeof body.attrs !== 'object') return
    workspace.writes.drain()
    const block = existing(workspace, body.id)
    const changed = { ...block.attrs }
    for (const [given, value] of Object.entries(body.attrs)) {
      const name = given.toLowerCase()
      if (value !== null && typeof value !== 'string') throw new Refusal('A value must be a string.')
      if (!isAttributeName(name)) throw new Refusal('That cannot name an attribute.')
      changed[name] = storedValue(name, value ?? '')
      if (!changed[name]) delete changed[name]
    }
    block.attrs = changed
    workspace.save(rootOf(block))
  },
}
