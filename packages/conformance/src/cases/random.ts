import { type ErrorCode, type MemoryStore, messageOf, type Voice } from '@mootbook/core'
import { assertRejects, assertSame } from '../support/assertions.js'
import { type Case, group, test, testReopening } from '../support/case.js'
import { found, listAll, read, toIds } from '../support/entries.js'
import {
  actualView,
  advance,
  currentVersion,
  expectedStatus,
  expectedView,
  hasUnresolvedContest,
  isLive,
  type Note,
  newNote,
  type Step,
} from '../support/model.js'
import { statusAfter, supports, VERBS, type Verb } from '../support/verbs.js'

/** Repeatable choices, from a linear congruential generator. */
export class Dice {
  private state: number = 0

  constructor(seed: string) {
    for (const character of seed) this.advance(character.charCodeAt(0))
  }

  pick<Item>(items: readonly Item[]): Item {
    // By the high bits, since the low ones repeat within a few throws.
    const item = items[Math.floor((this.advance(0) / 2 ** 32) * items.length)]
    if (item === undefined) throw new RangeError('There is nothing to pick from.')
    return item
  }

  private advance(salt: number): number {
    this.state = (Math.imul(this.state + salt, 1_664_525) + 1_013_904_223) >>> 0
    return this.state
  }
}

export async function compareEntry(store: MemoryStore, note: Note): Promise<void> {
  if (note.fate === 'removed')
    await assertRejects('NOT_FOUND', () => store.get({ id: note.id }), `get ${note.id}`)
  else assertSame(actualView(await read(store, note.id)), expectedView(note), `get ${note.id}`)
}

export async function compareStore(store: MemoryStore, notes: readonly Note[]): Promise<void> {
  const shown = notes.filter(({ fate }) => fate !== 'removed')
  const live = notes.filter(isLive)
  const listed = await listAll(store, { all: true, limit: 7 })
  assertSame(
    Object.fromEntries(listed.map((entry) => [entry.id, actualView(entry)])),
    Object.fromEntries(shown.map((note) => [note.id, expectedView(note)])),
    'list with all',
  )
  assertSame(toIds(await listAll(store)).sort(), toIds(live).sort(), 'list')

  const counts: Record<string, number> = {}
  for (const { topic } of live) counts[topic] = (counts[topic] ?? 0) + 1
  const { topics } = await store.topics()
  assertSame(Object.fromEntries(topics.map(({ topic, count }) => [topic, count])), counts, 'topics')

  for (const note of notes) {
    const answers = note.fate === 'removed' ? [] : [currentVersion(note)].filter(isLive)
    assertSame(toIds(await found(store, note.text)), toIds(answers), `search for ${note.text}`)
  }
}

const TOPICS: readonly string[] = ['auth', 'build', 'cache']
const PEOPLE: readonly Voice[] = [{ author: 'alice' }, { author: 'bob' }]
const VOICES: readonly Voice[] = [...PEOPLE, { author: 'alice', agent: 'pi' }]
/** The verbs that do the same for an agent as for a person. The cases on agents cover the others. */
const OPEN_TO_ALL: readonly Step['verb'][] = ['write', 'support', 'contest', 'evidence', 'upkeep']
/** Verbs that keep an entry in play come up more often than those that end it. */
const WEIGHTED_VERBS: readonly Step['verb'][] = [
  ...VERBS,
  ...(['write', 'write', 'write', 'support', 'support', 'support', 'contest', 'edit', 'supersede'] as const),
]
const STEPS_BETWEEN_FULL_CHECKS: number = 20

/** Resolves to the id of the entry in the reply. */
async function perform(store: MemoryStore, { verb, voice, word, topic }: Step, id: string): Promise<string> {
  const target = { id, ...voice }
  switch (verb) {
    case 'write':
      return (await store.write({ ...voice, text: word, topics: [topic] })).entry.id
    case 'edit':
      return (await store.edit({ ...target, text: word, topics: [topic] })).entry.id
    case 'support':
      return (await store.support(target)).entry.id
    case 'contest':
      return (await store.contest({ ...target, reason: word })).entry.id
    case 'evidence':
    case 'upkeep':
      return (await store.addEvidence({ ...target, evidence: [word], upkeep: verb === 'upkeep' })).entry.id
    case 'supersede':
      return (await store.supersede({ ...target, text: word })).entry.id
    case 'accept':
    case 'retract':
      return (await store.resolve({ ...target, verdict: verb })).entry.id
    case 'remove':
    case 'purge':
      await store.remove({ ...voice, ids: [id], purge: verb === 'purge' })
      return id
  }
}

function expectedRefusal(store: MemoryStore, verb: Verb, note: Note): ErrorCode | undefined {
  if (!supports(store, verb)) return 'UNSUPPORTED'
  const shedsDissent = verb === 'remove' && hasUnresolvedContest(note)
  if (statusAfter(expectedStatus(note), verb) !== null && !shedsDissent) return undefined
  return note.fate === 'removed' ? 'NOT_FOUND' : 'REFUSED'
}

/** Takes one step in the store and in the model, and resolves to the entry that it made, if any. */
async function take(store: MemoryStore, step: Step, note: Note | undefined): Promise<Note | undefined> {
  if (step.verb === 'write' || !note) return newNote(await perform(store, step, ''), step)
  const refusal = expectedRefusal(store, step.verb, note)
  if (refusal) await assertRejects(refusal, () => perform(store, step, note.id), step.verb)
  else advance(note, step, await perform(store, step, note.id))
  return !refusal && step.verb === 'supersede' ? note.after : undefined
}

export async function runSequence(
  handles: readonly MemoryStore[],
  { seed, sequence, steps }: { seed: number; sequence: number; steps: number },
): Promise<void> {
  const dice = new Dice(`${seed}/${sequence}`)
  const notes: Note[] = []
  const log: string[] = []
  try {
    for (let number = 1; number <= steps; number++) {
      const verb = notes.length === 0 ? 'write' : dice.pick(WEIGHTED_VERBS)
      const step: Step = {
        verb,
        voice: dice.pick(OPEN_TO_ALL.includes(verb) ? VOICES : PEOPLE),
        topic: dice.pick(TOPICS),
        word: `w${number}x`,
      }
      // Mostly a recent entry, so that histories grow long.
      const note =
        verb === 'write' ? undefined : dice.pick(dice.pick([notes, notes.slice(-3), notes.slice(-2)]))
      const writer = dice.pick(handles)
      const target = note ? ` entry ${notes.indexOf(note) + 1} (${note.id})` : ''
      log.push(`${number}. handle ${handles.indexOf(writer) + 1}:${target} ${JSON.stringify(step)}`)

      const made = await take(writer, step, note)
      if (made) notes.push(made)
      for (const touched of [note, made]) if (touched) await compareEntry(dice.pick(handles), touched)
      if (number % STEPS_BETWEEN_FULL_CHECKS === 0) await compareStore(dice.pick(handles), notes)
    }
  } catch (cause) {
    const replay = `The store left the model with seed ${seed}, after these steps:\n${log.join('\n')}`
    throw new Error(`${messageOf(cause)}\n${replay}`, { cause })
  }
}

const STEPS: number = 80

export const RANDOM: Case[] = group('random', [
  ...[1, 2, 3].map((sequence) =>
    test(`sequence ${sequence} agrees with the model`, ({ store, seed }) =>
      runSequence([store], { seed, sequence, steps: STEPS })),
  ),
  testReopening(
    'a sequence spread over two handles agrees with the model',
    async ({ store, reopen, seed }) => {
      await runSequence([store, await reopen()], { seed, sequence: 4, steps: STEPS })
    },
  ),
])
