import { mkdirSync } from 'node:fs'
import { fillGnosis, gnosisPeer } from '../peers/gnosis.js'
import { cliPeer, fillSegment, MOOT_COMMAND, mcpPeer } from '../peers/mootbook.js'
import { mulchPeer } from '../peers/mulch.js'
import type { Note, Peer } from '../peers/peer.js'
import { Sandbox } from '../peers/process.js'
import { referencePeer } from '../peers/reference.js'
import { initRepository } from './git.js'
import type { Notes } from './notes.js'
import type { Store, Who } from './results.js'

export interface Contender {
  store: Store
  who: Who
  sandbox: Sandbox
  peer: Peer
}

/** A program with an index, whose memory travels by git. */
export interface Indexer extends Contender {
  command: readonly string[]
  fill(root: string, notes: Iterable<Note>, first: number): void
}

function sandboxAt(dir: string): Sandbox {
  const sandbox = new Sandbox(dir)
  mkdirSync(sandbox.root, { recursive: true })
  initRepository(sandbox)
  return sandbox
}

export function moot(dir: string, store: Store, notes: Notes, size: number, perSegment: number): Indexer {
  const sandbox = sandboxAt(dir)
  for (let first = 0; first < size; first += perSegment)
    fillSegment(sandbox.root, notes.range(first, Math.min(perSegment, size - first)), first)
  return { store, who: 'cli', sandbox, peer: cliPeer(sandbox), command: MOOT_COMMAND, fill: fillSegment }
}

/** The server of the same project. */
export async function mootServer({ store, sandbox }: Contender): Promise<Contender> {
  return { store, who: 'mcp', sandbox, peer: await mcpPeer(sandbox) }
}

export function gnosis(dir: string, gn: string, notes: Notes, size: number): Indexer {
  const sandbox = sandboxAt(dir)
  fillGnosis(sandbox.root, notes.range(0, size))
  return { store: size, who: 'gn', sandbox, peer: gnosisPeer(gn, sandbox), command: [gn], fill: fillGnosis }
}

export async function reference(dir: string, notes: Notes, size: number): Promise<Contender> {
  const sandbox = sandboxAt(dir)
  return { store: size, who: 'reference', sandbox, peer: await referencePeer(sandbox, notes.range(0, size)) }
}

export async function mulch(dir: string, entry: string, notes: Notes, size: number): Promise<Contender> {
  const sandbox = sandboxAt(dir)
  return { store: size, who: 'mulch', sandbox, peer: await mulchPeer(entry, sandbox, notes.range(0, size)) }
}
