// Reads and changes the notebook's documents block by block: checks the revision, writes, and reports what changed.
import { MootError, stem } from '@mootbook/core'
import { invalid } from '@mootbook/core/driver'
import type {
  ChangeDocumentRequest,
  ChangedBlock,
  CreateDocumentRequest,
  DocumentChange,
  DocumentPlan,
  DocumentRef,
  DocumentRequest,
  DocumentView,
  Keyed,
} from '@mootbook/core/extensions'
import { hasUserAttributes, STATUS_ATTRIBUTE } from '../format/attributes.js'
import { newBlockId, updateBlock } from '../kernel/api.js'
import { hasCode, type Reference, unverified } from '../kernel/kernel.js'
import type { Mirror } from '../mirror/mirror.js'
import { checkWritable } from '../write/trial.js'
import { BlockWriter } from './block-writer.js'
import { checkEmbeds, checkMarkdown, hasAllWords } from './markdown.js'
import { planWrites, type Writes } from './modes.js'
import { computeRevision, findScope, nodesInScope, OUTLINE, readDescendants, readView } from './read.js'
import { findTopNode, locate, readTree, type Target, type Tree, toBlock } from './tree.js'

const MAX_TITLE_LENGTH = 512
const MAX_SIMILAR_TITLES = 10
const MIN_SIMILARITY = 0.75

type Outcome = ReturnType<DocumentPlan['apply']>

export async function readDocument(
  mirror: Mirror,
  { id, outline }: { id: string; outline?: boolean },
): Promise<Keyed<DocumentView>> {
  return readView(await locate(mirror, id), outline)
}

export async function planChange(mirror: Mirror, request: DocumentRequest): Promise<DocumentPlan> {
  await checkWritable(mirror)
  const to =
    request.to === undefined || request.to === mirror.notebook
      ? undefined
      : await locateWritable(mirror, request.to)
  if (request.mode === 'create') {
    await checkEmbeds(mirror, request.text)
    return { edits: [], removes: [], apply: () => createDocument(mirror, request, to) }
  }
  const target = await locateWritable(mirror, request.id)
  await checkEmbeds(mirror, request.text, joinText(target.tree))
  const isDocument = target.path.length === 0
  if (isDocument && request.mode === 'delete') return planDeletion(target, request)
  const edited = isDocument && request.mode === 'move' ? [] : [target.tree, ...(to ? [to.tree] : [])]
  edited.forEach(checkStatusIsAtTop)
  return {
    edits: edited.flatMap(({ key }) => key ?? []),
    removes: [],
    apply: () => changeBlocks(request, target, to),
  }
}

function joinText({ nodes }: Tree): string {
  return nodes.map(({ text }) => text).join('\n')
}

async function locateWritable(mirror: Mirror, id: string): Promise<Target> {
  const target = await locate(mirror, id)
  const { key, ref } = target.tree
  if (key !== null) return target
  throw new MootError('REFUSED', `${ref.id} is the store's own document, which only it writes. Pick another.`)
}

/** Inside another block, the status would be changed or moved along with it. */
function checkStatusIsAtTop({ body }: Tree): void {
  const holder = body.find(({ attributes }) =>
    [...attributes.values()].some((inner) => STATUS_ATTRIBUTE in inner),
  )
  if (holder)
    throw new MootError(
      'REFUSED',
      `The status section is inside block ${holder.id}. Drag it out in SiYuan first.`,
    )
}

function checkNotOutline(scope: string): void {
  if (scope !== OUTLINE) return
  throw invalid(
    'That revision is of the outline, which shows no text. Read what you mean to change, and give the revision of that read.',
  )
}

/** Of a block outside the notebook, this tells only that there is one. */
function findBroken(
  references: readonly Reference[],
  changes: readonly ChangedBlock[],
  { notebook }: Mirror,
): DocumentChange['brokenReferences'] {
  const gone = new Set(
    changes.flatMap(({ change, id, held = [] }) => (change === 'removed' ? [id, ...held] : held)),
  )
  return references
    .filter(({ block_id, def_block_id }) => gone.has(def_block_id) && !gone.has(block_id))
    .map(({ block_id, def_block_id, box }) => ({
      from: box === notebook ? block_id : null,
      to: def_block_id,
    }))
}

/** An edit is not asked to delete anything, so it must not silently cost a block its attributes or references. */
async function checkNothingLost(
  tree: Tree,
  { deletes = [], replaces }: Writes,
  references: readonly Reference[],
): Promise<void> {
  const ids = deletes.map(({ id }) => id)
  for (const node of replaces ? [replaces] : deletes)
    ids.push(...(await new BlockWriter(tree).readInnerIds(node)))
  const lost = ids.filter(
    (id) =>
      references.some(({ def_block_id }) => def_block_id === id) ||
      hasUserAttributes(findTopNode(tree, id)?.attributes.get(id)),
  )
  if (lost.length === 0) return
  const message = `That would replace blocks that have attributes or are referred to: ${lost.slice(0, 8).join(', ')}. Edit each by its own id, or confirm to lose those.`
  throw new MootError('REFUSED', message)
}

/** The Markdown of such a block need not show all that it holds, so only a delete by its own id may take it. */
async function checkNoUnknownBlockLost(tree: Tree, { deletes = [], replaces }: Writes): Promise<void> {
  const containers = (replaces ? [replaces] : deletes).filter(({ isContainer }) => isContainer)
  if (containers.length === 0) return
  const unknown = await tree.mirror.kernel.findUnknownBlocks(tree.ref.id)
  const lost: string[] = []
  for (const node of containers) {
    const inner = unknown.length > 0 ? await new BlockWriter(tree).readInnerIds(node) : []
    if (node.isUnknown || inner.some((id) => unknown.includes(id))) lost.push(node.id)
  }
  if (lost.length === 0) return
  const message = `That would destroy blocks that cannot be written again from text, such as tabs: ${lost.slice(0, 8).join(', ')}. Repeat each unchanged, edit the blocks inside it, or delete it by its own id.`
  throw new MootError('REFUSED', message)
}

/** Whether all that the scope now covers was either read by the caller or written by this change. */
function hasSeenAll(scope: string, { tree: before, changes }: BlockWriter, after: Tree): boolean {
  const seen = new Set(nodesInScope(before, scope)?.map(({ fingerprint }) => fingerprint))
  const written = changes.flatMap(({ id }) => [findTopNode(before, id)?.id, findTopNode(after, id)?.id])
  return (
    nodesInScope(after, scope)?.every(
      ({ id, fingerprint }) => seen.has(fingerprint) || written.includes(id),
    ) ?? false
  )
}

/** Makes any change but creating or deleting a document. */
async function changeBlocks(request: ChangeDocumentRequest, planned: Target, plannedTo?: Target): Outcome {
  const { mode, revision, confirm } = request
  const { mirror, ref } = planned.tree
  const { kernel } = mirror
  const strictness = { neighbours: mode === 'append' }
  const isDestructive = mode !== 'append' && mode !== 'move'
  const plannedScope = findScope(planned, revision, strictness)
  if (plannedScope === undefined) return { stale: await readView(planned) }
  if (isDestructive || (mode === 'move' && planned.path.length > 0)) checkNotOutline(plannedScope)
  const writes = await planWrites(request, planned, plannedTo)
  const references = writes.deletes || writes.replaces ? await kernel.findReferences([ref.id]) : []
  if (mode !== 'delete') await checkNoUnknownBlockLost(planned.tree, writes)
  if (mode === 'edit' && !confirm) await checkNothingLost(planned.tree, writes, references)
  const snapshot = isDestructive && writes.run ? await kernel.snapshot(ref.id) : false
  // Moving a block takes a snapshot of its own.
  if (mode === 'move') await kernel.waitForSnapshotSlot(ref.id)

  // The kernel has no conditional write, so the revision is checked again as late as can be.
  const target = await locate(mirror, planned.id)
  const to = plannedTo && (await locate(mirror, plannedTo.id))
  const scope = findScope(target, revision, strictness)
  if (scope === undefined || target.tree.ref.id !== ref.id || to?.tree.ref.id !== plannedTo?.tree.ref.id)
    return { stale: await readView(target) }
  const writer = new BlockWriter(target.tree)
  try {
    await (await planWrites(request, target, to)).run?.(writer)
    const { tree } = await locate(mirror, ref.id)
    await writer.unfoldOrphans(tree)
    if (to && to.tree.ref.id !== ref.id)
      await writer.unfoldOrphans((await locate(mirror, to.tree.ref.id)).tree)
    const subdocuments = scope === ref.id ? await readDescendants(tree) : []
    return {
      document: tree.ref,
      blocks: writer.changes,
      brokenReferences: findBroken(references, writer.changes, mirror),
      snapshot,
      revision: hasSeenAll(scope, writer, tree) ? computeRevision(tree, scope, subdocuments) : null,
      key: tree.key,
    }
  } catch (error) {
    // Any failure after the first write leaves the change half made, and must say how far it got.
    if (!hasCode(error, 'UNVERIFIED') && writer.changes.length === 0) throw error
    const { message, details } = hasCode(error, 'UNVERIFIED')
      ? error
      : unverified('the rest of the change', error)
    throw new MootError('UNVERIFIED', message, {
      cause: error,
      details: { ...details, blocks: writer.changes },
    })
  }
}

function listAsRemoved({ ref, body }: Tree): ChangedBlock[] {
  const blocks = body.map((node): ChangedBlock => {
    const held = [...node.attributes.keys()].filter((id) => id !== node.id)
    return { change: 'removed', ...toBlock(node), ...(held.length > 0 && { held }) }
  })
  return [{ change: 'removed', id: ref.id, type: 'document', text: ref.title }, ...blocks]
}

/** The kernel deletes the documents under it too. */
async function planDeletion(
  { id, tree }: Target,
  { revision, confirm }: ChangeDocumentRequest,
): Promise<DocumentPlan> {
  const { mirror } = tree
  const plannedIds = await readDescendants(tree)
  const descendants: Tree[] = []
  for (const each of plannedIds) descendants.push((await locate(mirror, each)).tree)

  async function apply(removeEntries: () => Promise<void>): Outcome {
    // The store's own documents hold the events of entries that may live anywhere.
    const own = descendants.find(({ key }) => key === null)
    if (own) {
      const message = `Under ${id} is ${own.ref.id}, where the store keeps entries and their history. Move that out in SiYuan first.`
      throw new MootError('REFUSED', message)
    }
    const references = await mirror.kernel.findReferences([id, ...plannedIds])
    await mirror.kernel.waitForSnapshotSlot(id)
    const now = await locate(mirror, id)
    const subdocuments = await readDescendants(now.tree)
    const scope = findScope(now, revision, { neighbours: true, subdocuments })
    if (scope === undefined || subdocuments.some((each) => !plannedIds.includes(each)))
      return { stale: await readView(now) }
    checkNotOutline(scope)
    if (subdocuments.length > 0 && !confirm)
      throw invalid(
        `${id} has ${subdocuments.length} documents under it, which would go too. Move them, or confirm to delete them all.`,
      )

    const snapshot = await mirror.kernel.snapshot(id)
    const blocks = [now.tree, ...descendants].flatMap(listAsRemoved)
    try {
      await removeEntries()
      if (await mirror.exists(id)) await mirror.deleteDocument(id)
    } catch (error) {
      if (!hasCode(error, 'UNVERIFIED')) throw error
      throw new MootError('UNVERIFIED', error.message, {
        cause: error,
        details: { blocks: [], unknown: blocks.map(toBlock) },
      })
    }
    const brokenReferences = findBroken(references, blocks, mirror)
    return { document: tree.ref, blocks, brokenReferences, snapshot, revision: null, key: null }
  }
  return { edits: [], removes: [tree, ...descendants].flatMap(({ key }) => key ?? []), apply }
}

/** Returns the pairs of letters in each word, whatever its case, accents and ending. They also suit scripts without spaces. */
function bigrams(title: string): Set<string> {
  const plain = title.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase()
  const pairs = (plain.match(/[\p{L}\p{N}]+/gu) ?? [title]).flatMap((word) => {
    const letters = [' ', ...stem(word), ' ']
    return letters.slice(1).map((letter, at) => `${letters[at]}${letter}`)
  })
  return new Set(pairs)
}

/** Finds the notebook's documents with this title or one like it by Dice's coefficient, the closest first. */
async function findSimilar(mirror: Mirror, title: string): Promise<DocumentRef[]> {
  const rows = await mirror.read((tables) =>
    tables.all<Omit<DocumentRef, 'path'>>('SELECT id, title FROM docs WHERE title IS NOT NULL ORDER BY id'),
  )
  const wanted = [...bigrams(title)]
  const similarity = (other: Set<string>): number =>
    (2 * wanted.filter((pair) => other.has(pair)).length) / (wanted.length + other.size)
  const ranked = rows
    .map((row) => ({ ...row, score: similarity(bigrams(row.title)) }))
    .filter(({ score }) => score >= MIN_SIMILARITY)
    .sort((a, b) => b.score - a.score)
  const matches: DocumentRef[] = []
  for (const { id, title } of ranked) {
    // A removed document stays in the index for a while.
    if (mirror.catalog.entryKey(id) !== null && (await mirror.exists(id)))
      matches.push({ id, title, path: (await mirror.kernel.call('filetree/getHPathByID', { id })) ?? '' })
    if (matches.length === MAX_SIMILAR_TITLES) break
  }
  return matches
}

async function createDocument(
  mirror: Mirror,
  { title, text = '', confirm }: CreateDocumentRequest,
  parent?: Target,
): Outcome {
  if (title.includes('/'))
    throw invalid('A title cannot hold "/". To nest a document, give its parent as "to".')
  if ([...title].length > MAX_TITLE_LENGTH)
    throw new MootError(
      'TOO_LARGE',
      `title is over SiYuan's limit of ${MAX_TITLE_LENGTH} characters. Shorten it.`,
    )
  if (parent && parent.path.length > 0)
    throw invalid(
      `${parent.id} is a block. A document can go only under a document, such as ${parent.tree.ref.id}.`,
    )
  const markdown = checkMarkdown(text)
  const matches = confirm ? [] : await findSimilar(mirror, title)
  if (matches.length > 0) {
    const message =
      'Nothing was created: the KB has a document with this title or one like it. Add to that, or confirm to create another.'
    throw new MootError('CONFLICT', message, { details: { matches } })
  }

  const { kernel, notebook } = mirror
  // Only an id of our own can be looked up after a lost reply.
  const id = newBlockId()
  const tree = await kernel.write(
    `the new document ${id}`,
    async () => {
      await kernel.createDocument({ notebook, above: parent?.tree.idPath ?? [], id, title, markdown })
      // A new document shows tags such as <u> and <kbd> as they are typed, and only a block's write renders them.
      if (markdown.includes('<')) await kernel.send([updateBlock(id, markdown)])
    },
    async () => {
      const made = await readTree(mirror, id)
      return made && made.idPath.at(-2) === parent?.id && hasAllWords(joinText(made), markdown) && made
    },
  )
  const blocks = [
    { id, type: 'document', text: tree.ref.title },
    ...tree.nodes.filter((node) => node.text !== ''),
  ]
  return {
    document: tree.ref,
    blocks: blocks.map((block) => ({ change: 'added', ...toBlock(block) })),
    brokenReferences: [],
    snapshot: false,
    revision: computeRevision(tree, id),
    key: id,
  }
}
