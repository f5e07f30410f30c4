import type { ForeignRecord } from '@mootbook/core'
import { withFile } from '../fs-errors.js'
import { saveRecords } from '../gnosis/save.js'
import { GNOSIS_FILE, type Layout } from '../layout.js'
import { Batch } from '../log/batch.js'
import { writeWhole } from '../log/replacement.js'
import { FULL_BYTES, newSegmentName } from '../log/segment.js'
import type { SafetyCopies } from '../safety/copies.js'

/** Gathers new events and Gnosis lines, and writes them a segment at a time, without telling the index. */
export class Spool {
  private readonly layout: Layout
  private readonly copies: SafetyCopies
  private lines: string[] = []
  private records: ForeignRecord[] = []
  private size: number = 0

  constructor(layout: Layout, copies: SafetyCopies) {
    this.copies = copies
    this.layout = layout
  }

  get isEmpty(): boolean {
    return this.size === 0
  }

  get isFull(): boolean {
    return this.size >= FULL_BYTES
  }

  get hasRecords(): boolean {
    return this.records.length > 0
  }

  addEvent(json: string): void {
    this.lines.push(json)
    this.size += json.length + 1
  }

  addRecord(record: ForeignRecord): void {
    this.records.push(record)
    this.size += record.text.length + 200
  }

  /** The caller holds the locks. Returns about how many bytes were written. */
  write(): number {
    const { layout, lines, records, size } = this
    // Gnosis lines go first: after a crash, a line without its event is still a whole entry.
    const changes = records.map((record) => ({ key: record.key, record }))
    if (changes.length > 0)
      Batch.run((batch) => saveRecords(batch, layout.locate(GNOSIS_FILE), changes, () => false))
    this.copies.keepRecords(changes)
    this.records = []
    if (lines.length > 0) this.writeSegment(`${lines.join('\n')}\n`)
    this.lines = []
    this.size = 0
    return size
  }

  private writeSegment(text: string): void {
    const name = `${this.layout.segmentDir()}/${newSegmentName()}`
    withFile('write', name, () => writeWhole(this.layout.locate(name), text))
    this.copies.keepSegment(name, text)
  }
}
