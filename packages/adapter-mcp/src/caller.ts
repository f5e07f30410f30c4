// The client behind one request: who it is, which folders it has open, and what its user approves. How those are
// asked depends on the revision: see connection.ts for the earlier ones, and round-trip.ts for 2026-07-28.
import { realpathSync, statSync } from 'node:fs'
import { dirname, sep } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { InputRequiredResult } from '@modelcontextprotocol/server'
import type { Approval, ApprovalRequest } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { findRoot } from '@mootbook/sdk'

/** Where to open the project. */
export interface Location {
  dir: string
  /** As `openProject` takes it: a string says why the client's roots leave the project unclear. */
  dirIsGuess: boolean | string
}

export interface Caller {
  /** What the client calls itself. Nothing verifies it. */
  name: string | undefined
  /** Whether the client can show a form to its user. */
  canAsk: boolean
  /** Set if nothing ties the request to the one before, which may have been another client's. */
  isStateless?: boolean
  /** Set if the request must end with this refusal, because it brings the user's no. */
  refusal?: Error
  /** Set once the call has made an approved change, and has stopped at a further one that cannot be asked about. */
  isPartlyDone?: boolean
  /** Finds the project from the client's roots. Undefined if it has none to give. */
  locateProject(): Promise<Location | undefined>
  /** `project` identifies the project and its settings. */
  askApproval(request: ApprovalRequest, project: string | undefined): Promise<Approval>
  /** The result to send in place of the handler's, if that stopped for want of an answer. */
  inputRequired?(): InputRequiredResult | undefined
}

/** Claude Code shows only the first lines of a question, so the change is put on one. */
export function formatQuestion({ kb, summary }: ApprovalRequest): string {
  return `Change the KB "${kb}"?\n${summary.replace(/\n */g, ' · ')}`
}

export function workingDirectory(whyUnclear?: string): Location {
  return { dir: process.cwd(), dirIsGuess: whyUnclear ?? true }
}

function findProject(uri: string): string | undefined {
  try {
    const path = fileURLToPath(uri)
    return findRoot(statSync(path).isDirectory() ? path : dirname(path))
  } catch {
    return undefined
  }
}

/** Picks the project that the roots point to. A root is still a guess: it may be the home folder. */
export function pickProject(roots: readonly unknown[]): Location {
  if (roots.length === 0) return workingDirectory()
  const projects = [...new Set(roots.filter(isObject).flatMap(({ uri }) => findProject(String(uri)) ?? []))]
  if (projects.length === 0) return workingDirectory("none of the client's roots is a folder on this machine")
  const here = realpathSync.native(process.cwd()) + sep
  const [dir, ...others] =
    projects.length === 1 ? projects : projects.filter((project) => here.startsWith(project + sep))
  if (dir !== undefined && others.length === 0) return { dir, dirIsGuess: true }
  return workingDirectory(`the client has several open (${projects.slice(0, 5).join(', ')})`)
}
