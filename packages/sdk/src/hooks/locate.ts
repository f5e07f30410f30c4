// Finds the checkout that a hook call is about. An agent's shell may wander, and so may the files that it works on.
import { dirname } from 'node:path'
import { findRepository, isWithin } from '@mootbook/node'
import { findRoot, hasMemory, realFolder } from '../config/root.js'
import type { HookCall } from './call.js'
import { describeToolUse } from './tool-use.js'

/** A file that a shell command names is in hand if it is this new. */
const JUST_NOW_MS = 5000

/** Returns the call's own folder, unless it belongs to another checkout. */
export function locateCall({ dir, cwd, tool }: HookCall): string {
  const file = tool && describeToolUse(tool.name, tool.input, cwd, Date.now() - JUST_NOW_MS).files[0]
  const here = findRoot(dir)
  // Several hosts set this to the folder that they were started in.
  const started = realFolder(process.env.CLAUDE_PROJECT_DIR ?? '')
  const home = started && isWithin(started, here) ? findRoot(started) : here
  const folder = file && realFolder(dirname(file))
  if (!folder && home === here) return dir
  const current = findRepository(here)
  const ours = home === here ? current : findRepository(home)
  const theirs = folder ? findRepository(folder) : undefined
  if (folder && theirs && theirs.commonDir === ours?.commonDir && theirs.top !== current?.top)
    return findRoot(folder)
  // A submodule is somebody else's repository, where no memory must be started.
  const isForeign = current?.commonDir !== ours?.commonDir
  return isForeign && !hasMemory(here) ? home : dir
}
