import type { Entry } from '../model/entry.js'
import type { MemoryStore, WriteRequest, WriteResult } from '../store/memory-store.js'
import { checkWrite } from '../store/requests.js'
import { CLAIM_PARTS, wordingOf } from '../store/selection.js'
import { takingTurns } from '../turns.js'
import { likeness, queryFor } from './likeness.js'

const CANDIDATES = 5
const MOST_SHOWN = 3

type Checked = ReturnType<typeof checkWrite>

/** One sentence can be two facts, under unrelated topics or with different claims. */
function isRepeatOf(entry: Entry, { text, topics, claim }: Checked): boolean {
  return (
    wordingOf(entry.text) === wordingOf(text) &&
    topics.some((topic) => entry.topics.includes(topic)) &&
    (!claim || CLAIM_PARTS.every((part) => claim[part] === entry.claim?.[part]))
  )
}

/** The fields of a repeat that say something which the earlier entry does not. */
function unsaved(entry: Entry, { topics, kind, confidence, evidence = [], related = [] }: Checked): string[] {
  const adds = {
    topics: topics.some((topic) => !entry.topics.includes(topic)),
    kind: kind !== undefined && kind !== entry.kind,
    confidence: confidence !== undefined && confidence !== entry.confidence,
    related: related.some((id) => !entry.related.includes(String(id))),
    evidence: evidence.some(({ ref }) => !entry.evidence.some((held) => held.ref === ref)),
  }
  return Object.entries(adds).flatMap(([field, isNew]) => (isNew ? [field] : []))
}

async function similarTo(store: MemoryStore, checked: Checked, sameText: readonly Entry[]): Promise<Entry[]> {
  const query = queryFor(checked.text)
  const { hits } = await store.search({ query, limit: CANDIDATES, wordsOnly: true })
  const alike = hits
    .map(({ entry }) => ({ entry, score: likeness(checked, entry) }))
    .filter(({ entry, score }) => score > 0 && !sameText.some(({ key }) => key === entry.key))
    .sort((a, b) => b.score - a.score)
  return [...sameText, ...alike.map(({ entry }) => entry)].slice(0, MOST_SHOWN)
}

async function writeOnce(store: MemoryStore, request: WriteRequest): Promise<WriteResult> {
  const checked = checkWrite(request)
  const { entries: sameText } = await store.list({ text: checked.text, limit: Number.MAX_SAFE_INTEGER })
  const earlier = sameText.findLast((entry) => isRepeatOf(entry, checked))
  if (earlier) return { entry: earlier, event: null, unsaved: unsaved(earlier, checked) }
  const similar = await similarTo(store, checked, sameText)
  return { ...(await store.write(request)), ...(similar.length > 0 && { similar }) }
}

/** The same store, answering an exact repeat with the live entry, and a near one with the entries that it is like. */
export function withoutRepeats(store: MemoryStore): MemoryStore {
  const inTurn = takingTurns()
  return {
    ...store,
    // In turn, so that a model's parallel calls see each other.
    write: (request) => inTurn(() => writeOnce(store, request)),
    close: () => inTurn(() => store.close()),
  }
}
