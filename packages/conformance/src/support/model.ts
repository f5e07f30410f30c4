import type { Entry, Status, Voice } from '@mootbook/core'
import type { Verb } from './verbs.js'

/** One change. `word` is unique to the step, and serves as its text, reason or evidence. */
export interface Step {
  verb: Verb | 'write'
  voice: Voice
  word: string
  topic: string
}

/** An entry as plain state that steps change in place. It shares nothing with the fold that it checks. */
export interface Note {
  id: string
  text: string
  topic: string
  voice: string
  fate?: 'accepted' | 'retracted' | 'superseded' | 'removed'
  backers: { voice: string; text: string }[]
  contests: { reason: string; open: boolean; resolved?: boolean }[]
  evidence: string[]
  /** The evidence that a replacement inherits, which is all but upkeep. */
  citations: string[]
  before?: Note
  after?: Note
}

function nameVoice({ author, agent }: Voice): string {
  return `${author}/${agent}`
}

function countedVoices({ backers, text, voice }: Note): number {
  const counted = backers.filter((backer) => backer.text === text && backer.voice !== voice)
  return new Set(counted.map((backer) => backer.voice)).size
}

function inheritedContests(note: Note): Note['contests'] {
  return [...(note.before ? inheritedContests(note.before) : []), ...note.contests]
}

export function expectedStatus(note: Note): Status {
  if (note.contests.some(({ open }) => open)) return 'contested'
  if (note.fate) return note.fate
  return countedVoices(note) > 0 ? 'supported' : 'proposed'
}

/** Whether it shows a contest that a replacement answered, and no resolution. */
export function hasUnresolvedContest(note: Note): boolean {
  return inheritedContests(note).some(({ resolved }) => !resolved)
}

export function isLive({ fate }: Note): boolean {
  return fate === undefined || fate === 'accepted'
}

export function currentVersion(note: Note): Note {
  return note.after ? currentVersion(note.after) : note
}

export function newNote(id: string, { word, topic, voice }: Step): Note {
  return {
    id,
    text: word,
    topic,
    voice: nameVoice(voice),
    backers: [],
    contests: [],
    evidence: [],
    citations: [],
  }
}

function settle(note: Note, fate: Note['fate']): void {
  note.fate = fate
  for (const contest of note.contests.filter(({ open }) => open)) {
    Object.assign(contest, { open: false, resolved: fate !== 'superseded' })
  }
}

/** Applies a legal step. `shownId` is the id in the store's reply, which for a supersede is the new entry's. */
export function advance(note: Note, step: Step, shownId: string): void {
  const { verb, word, voice } = step
  if (verb === 'edit') Object.assign(note, { text: word, topic: step.topic })
  if (verb === 'support') note.backers.push({ voice: nameVoice(voice), text: note.text })
  if (verb === 'contest') note.contests.push({ reason: word, open: true })
  if (verb === 'evidence' || verb === 'upkeep') note.evidence.push(word)
  if (verb === 'evidence') note.citations.push(word)
  if (verb === 'accept' || verb === 'retract') settle(note, `${verb}ed`)
  if (verb === 'remove' || verb === 'purge') settle(note, 'removed')
  if (verb === 'purge') for (const contest of note.contests) contest.reason = ''
  if (verb === 'supersede') {
    settle(note, 'superseded')
    note.after = {
      ...newNote(shownId, step),
      topic: note.topic,
      evidence: [...note.citations],
      citations: [...note.citations],
      before: note,
    }
  }
}

export function expectedView(note: Note): object {
  const supports = countedVoices(note)
  return {
    id: note.id,
    text: note.text,
    topics: [note.topic],
    status: expectedStatus(note),
    supports,
    uncounted: note.backers.length - supports,
    contests: inheritedContests(note).map(({ reason, open }) => ({ reason, open })),
    evidence: note.evidence,
    supersedes: note.before?.id ?? null,
    supersededBy: note.after?.id ?? null,
  }
}

/** The same view of what a store returned. */
export function actualView(entry: Entry): object {
  const { id, text, topics, status, supersedes, supersededBy } = entry
  return {
    id,
    text,
    topics,
    status,
    supports: entry.supports.length,
    uncounted: entry.uncounted.length,
    contests: entry.contests.map(({ reason, open }) => ({ reason, open })),
    evidence: entry.evidence.map(({ ref }) => ref),
    supersedes,
    supersededBy,
  }
}
