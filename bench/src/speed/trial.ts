import { rmSync } from 'node:fs'
import { idAt } from '../peers/peer.js'
import { bareInsert } from './bare-insert.js'
import type { Contender, Indexer } from './contenders.js'
import { pullChange, shareWithTeammate, wordsOnDisk } from './git.js'
import type { Fresh, Notes } from './notes.js'
import { type Results, record, type Work } from './results.js'

const LIMIT = 10
/** A contender sits out the rest of a step once it has taken so long. */
const STEP_MS = 10_000
const BUILD_ROUNDS = 3
const PULL_ROUNDS = 7
const MEMORY_ROUNDS = 3
const PULLED = 100

type Turn = (round: number) => void | Promise<void>

/** They take turns, so that a slow moment of the machine falls on all alike. */
async function inTurns(rounds: number, turns: readonly Turn[]): Promise<void> {
  const spent = new Map<Turn, number>()
  for (let round = 0; round < rounds; round++) {
    for (const turn of turns) {
      const before = spent.get(turn) ?? 0
      if (before > STEP_MS) continue
      const start = performance.now()
      await turn(round)
      spent.set(turn, before + performance.now() - start)
    }
  }
}

/** The measurements on stores of one size. Each throws if a call did not do its work. */
export class Trial {
  private readonly results: Results
  private readonly notes: Notes
  private readonly size: number
  private readonly rounds: number
  private serial: number = 0

  constructor(results: Results, notes: Notes, size: number, rounds: number) {
    this.results = results
    this.notes = notes
    this.size = size
    this.rounds = rounds
  }

  /** A first search, with no cache. It must find the last note, which only a whole index holds. */
  async build(indexers: readonly Indexer[], bareFile: string | undefined): Promise<void> {
    const { id, query } = this.notes.lastLandmark(this.size)
    const turns = indexers.map(
      (indexer): Turn =>
        () => {
          rmSync(indexer.sandbox.cache, { recursive: true, force: true })
          const { ms, megabytes, value } = indexer.sandbox.weigh([...indexer.command, 'search', query])
          if (!value.startsWith(id)) throw new Error(`${indexer.who} did not index the last note.`)
          this.record(indexer, 'build', ms)
          this.record(indexer, 'build memory', megabytes)
        },
    )
    if (bareFile)
      turns.push(() =>
        record(this.results, this.size, 'fts5', 'build', bareInsert(bareFile, this.notes, this.size)),
      )
    await inTurns(Math.min(BUILD_ROUNDS, this.rounds), turns)
  }

  async warm(contenders: readonly Contender[]): Promise<void> {
    for (const contender of contenders) await this.find(contender, this.notes.query(this.size, this.rounds))
  }

  async search(contenders: readonly Contender[], withBareStart: boolean): Promise<void> {
    const query = (round: number): string => this.notes.query(this.size, round)
    await this.warm(contenders)
    const turns = contenders.map(
      (contender): Turn =>
        async (round) =>
          this.record(contender, 'search', await this.find(contender, query(round))),
    )
    const sandbox = contenders[0]?.sandbox
    if (withBareStart && sandbox)
      turns.push(() =>
        record(this.results, this.size, 'node', 'search', sandbox.run([process.execPath, '-e', '0']).ms),
      )
    await inTurns(this.rounds, turns)
    for (const contender of contenders) {
      const peaks = Array.from({ length: MEMORY_ROUNDS }, (_, round) => contender.peer.peak(query(round)))
      this.record(contender, 'memory', Math.max(...peaks))
    }
  }

  /** The first search after pulling a teammate's commit, which must find the last note of it. */
  async pull(indexers: readonly Indexer[]): Promise<void> {
    for (const { sandbox } of indexers) shareWithTeammate(sandbox)
    const turns = indexers.map(
      (indexer): Turn =>
        async (round) => {
          const first = this.size + round * PULLED
          const { note, query } = this.fresh()
          pullChange(indexer.sandbox, (root) =>
            indexer.fill(root, [...this.notes.range(first, PULLED - 1), note], first),
          )
          this.record(indexer, 'pull', await this.find(indexer, query, idAt(first + PULLED - 1)))
        },
    )
    await inTurns(Math.min(PULL_ROUNDS, this.rounds), turns)
  }

  async writeThenSearch(contenders: readonly Contender[]): Promise<void> {
    const turns = contenders.map(
      (contender): Turn =>
        async () => {
          const { note, query } = this.fresh()
          const written = await contender.peer.write(note)
          const ms = await this.find(contender, query, written.value)
          this.record(contender, 'write then search', written.ms + ms)
          this.record(contender, 'search after write', ms)
        },
    )
    await inTurns(this.rounds, turns)
  }

  async write(contenders: readonly Contender[]): Promise<void> {
    const markers = new Map(contenders.map((contender) => [contender, [] as string[]]))
    const turns = contenders.map(
      (contender): Turn =>
        async () => {
          const { note, marker } = this.fresh()
          this.record(contender, 'write', (await contender.peer.write(note)).ms)
          markers.get(contender)?.push(marker)
        },
    )
    await inTurns(this.rounds, turns)
    for (const [{ who, sandbox }, written] of markers) {
      const stored = wordsOnDisk(sandbox, 'marker')
      if (!written.every((marker) => stored.has(marker))) throw new Error(`${who} did not store every note.`)
    }
  }

  private fresh(): Fresh {
    return this.notes.fresh(this.serial++)
  }

  private record({ store, who }: Contender, work: Work, value: number): void {
    record(this.results, store, who, work, value)
  }

  private async find({ who, peer }: Contender, query: string, id?: string): Promise<number> {
    const { ms, value } = await peer.search(query, LIMIT)
    if (id === undefined ? value.length === 0 : !value.includes(id))
      throw new Error(`${who} did not find ${id ?? 'anything'} by "${query}".`)
    return ms
  }
}
