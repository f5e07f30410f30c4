// The output of `moot doc`: a document's blocks, a change to them, and the details of a refusal.

import { type Entry, type MootError, safe, safeLine } from '@mootbook/core'
import type {
  Block,
  ChangedBlock,
  DocumentChange,
  DocumentRef,
  DocumentView,
} from '@mootbook/core/extensions'
import { viewEntry } from '@mootbook/core/view'
import type { Style } from '../terminal/terminal.js'
import { idAndStatus, indented, noticeLines } from './listing.js'

/** The status and dissent of the entry that a document or a row belongs to. */
export function standingLines(entry: Entry | null, style: Style): string[] {
  return entry
    ? [`entry ${idAndStatus(entry, style)}`, ...indented(noticeLines(viewEntry(entry), style))]
    : []
}

function refLine({ id, path }: DocumentRef, { colors }: Style): string {
  return `${colors.bold(safeLine(id))}  ${safeLine(path)}`
}

/** Text is indented, so that none of it can pass for an id or a status. */
function blockLines(label: string, { id, type, text }: Block, { colors }: Style): string[] {
  return [label + colors.dim(safeLine(`${id} ${type}`)), ...indented(safe(text).split('\n'))]
}

function changedLines(blocks: readonly ChangedBlock[], style: Style): string[] {
  return blocks.flatMap((block) => blockLines(`${block.change} `, block, style))
}

export function renderView(view: DocumentView, style: Style, outline: boolean = false): string[] {
  const headings = view.outline.map(
    ({ id, level, text }) => `${style.colors.dim(safeLine(id))}  ${'#'.repeat(level)} ${safeLine(text)}`,
  )
  const body = outline ? headings : view.blocks.flatMap((block) => blockLines('', block, style))
  return [
    refLine(view.document, style),
    ...standingLines(view.entry, style),
    `revision ${view.revision}`,
    ...view.subdocuments.map((ref) => `under it ${refLine(ref, style)}`),
    ...(body.length > 0 ? ['', ...body] : []),
  ]
}

export function renderChange(change: DocumentChange, style: Style): string[] {
  const { document, entry, revision, snapshot, blocks, brokenReferences } = change
  return [
    refLine(document, style),
    ...standingLines(entry, style),
    ...(revision === null ? [] : [`revision ${revision}`]),
    ...(snapshot ? ["the store's history has it as it was"] : []),
    ...(blocks.length > 0 ? changedLines(blocks, style) : ['no changes']),
    ...brokenReferences.map(({ from, to }) =>
      style.colors.yellow(safeLine(`! ${from ?? 'a block outside this KB'} still refers to ${to}`)),
    ),
  ]
}

/** What goes with a refusal: the current content, the similar titles, or how far a change got. */
export function renderDetails({ details = {} }: MootError, style: Style): string[] {
  const { current, matches, blocks, unknown } = details as {
    current?: DocumentView
    matches?: DocumentRef[]
    blocks?: ChangedBlock[]
    unknown?: Block[]
  }
  return [
    ...(current ? renderView(current, style) : []),
    ...(matches ?? []).map((ref) => refLine(ref, style)),
    ...changedLines(blocks ?? [], style),
    ...(unknown ?? []).flatMap((block) => blockLines('unknown ', block, style)),
  ]
}
