// Copilot CLI takes approvals only from the user's own settings. A hook could approve a tool too, but would then
// overrule the user's `--deny-tool`.
import { join, parse } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { Drafts } from '../files/drafts.js'
import { type Host, hostHome, SERVER_NAME } from './hosts.js'
import { addValue, describeAddition, type FileChange, removeAddition } from './journal.js'
import { readSetting, toList } from './settings-file.js'

export interface Approval {
  change: FileChange
  save(): void
}

/** Plans to add or remove the line that approves our tools in one project. Returns undefined if nothing would change. */
export function planCopilotApproval(
  root: string,
  copilot: Host,
  verb: 'add' | 'remove',
): Approval | undefined {
  const path = join(hostHome(copilot), 'permissions-config.json')
  const drafts = new Drafts(parse(path).root)
  const draft = drafts.open(path.slice(drafts.root.length))
  const value = { kind: 'mcp', serverName: SERVER_NAME, toolName: null }
  const at = ['locations', root, 'tool_approvals']
  const addition = { at, item: true as const, value }
  const isThere = toList(readSetting(draft, ...at)).some((each) => isDeepStrictEqual(each, value))
  if (isThere === (verb === 'add')) return undefined
  if (isThere) removeAddition(draft, addition)
  else addValue(draft, addition)
  drafts.check()
  const lines = describeAddition(addition)
  return {
    change: {
      path,
      action: draft.original ? 'update' : 'create',
      added: isThere ? [] : lines,
      removed: isThere ? lines : [],
    },
    save: () => drafts.save(),
  }
}
