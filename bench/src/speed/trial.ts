import { rmSync } from 'node:fs'
import { idAt, type Timed } from '../peers/peer.js'
import { bareInsert } from './bare-insert.js'
import type { Contender, Indexer } from './contenders.js'
import { inNewWorktree, pullChange, shareWithTeammate, wordsOnDisk } from './git.js'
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

  async search(contenders: readonly Contender[]): Promise<void> {
    const query = (round: number): string => this.notes.query(this.size, round)
    const turns = contenders.map(
      (contender): Turn =>
        async (round) =>
          this.record(contender, 'search', await this.find(contender, query(round))),
    )
    await inTurns(this.rounds, this.withBareStart(turns, contenders, 'search'))
    for (const contender of contenders) {
      const peaks = Array.from({ length: MEMORY_ROUNDS }, (_, round) => contender.peer.peak(query(round)))
      this.record(contender, 'memory', Math.max(...peaks))
    }
  }

  /** Claude Code's hooks. Each prompt is a new session's, so that nothing is left out as seen. */
  async hooks(indexer: Indexer): Promise<void> {
    const { sandbox, command } = indexer
    const call = (session: number, fields: object): Timed<string> =>
      sandbox.run(
        [...command, 'hook', 'claude'],
        JSON.stringify({ session_id: `s${session}`, cwd: sandbox.root, ...fields }),
      )
    let answered = 0
    const prompt: Turn = (round) => {
      call(round, { hook_event_name: 'SessionStart', source: 'startup' })
      const { ms, value } = call(round, {
        hook_event_name: 'UserPromptSubmit',
        prompt: this.notes.query(this.size, round),
      })
      answered += Number(value.includes('<memory>'))
      this.record(indexer, 'prompt hook', ms)
    }
    const shell: Turn = (round) => {
      const fields = {
        hook_event_name: 'PostToolUse',
        tool_name: 'Bash',
        tool_input: { command: 'npm test' },
      }
      this.record(indexer, 'shell hook', call(round, fields).ms)
    }
    const turns = this.withBareStart([prompt], [indexer], 'prompt hook')
    await inTurns(this.rounds, this.withBareStart([...turns, shell], [indexer], 'shell hook'))
    // A hook that fails is silent and quick.
    if (answered === 0) throw new Error('The prompt hook never gave an entry.')
  }

  /** The first search in a new worktree, which must find the last note. */
  async worktree(indexer: Indexer, work: Work): Promise<void> {
    const { id, query } = this.notes.lastLandmark(this.size)
    const { sandbox, command } = indexer
    const turn: Turn = () => {
      const search = (dir: string): Timed<string> => sandbox.run([...command, '-C', dir, 'search', query])
      const { ms, value } = inNewWorktree(sandbox, `worktree${this.serial++}`, search)
      if (!value.startsWith(id)) throw new Error('A new worktree lacks the last note.')
      this.record(indexer, work, ms)
    }
    await inTurns(Math.min(BUILD_ROUNDS, this.rounds), [turn])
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
    await inTurns(Math.min(PULL_ROUNDS, this.rounds), this.withBareStart(turns, indexers, 'pull'))
  }

  async writeThenSearch(contenders: readonly Contender[]): Promise<void> {
    const turns = contenders.map(
      (contender): Turn =>
        async () => {
          const { note, query } = this.fresh()
          const written = await contender.peer.write(note)
          const ms = await this.find(contender, query, written.value)
          this.record(contender, 'write then search', written.ms + ms)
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
    await inTurns(this.rounds, this.withBareStart(turns, contenders, 'write'))
    for (const [{ who, sandbox }, written] of markers) {
      const stored = wordsOnDisk(sandbox, 'marker')
      if (!written.every((marker) => stored.has(marker))) throw new Error(`${who} did not store every note.`)
    }
  }

  /** Adds a turn for a bare start of Node, where `moot` is measured by its size. */
  private withBareStart(turns: readonly Turn[], [first]: readonly Contender[], work: Work): readonly Turn[] {
    if (first?.who !== 'cli' || first.store !== this.size) return turns
    const start = (): number => first.sandbox.run([process.execPath, '-e', '0']).ms
    return [...turns, () => record(this.results, this.size, 'node', work, start())]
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
