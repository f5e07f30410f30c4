import type { ImportedItem, ImportFormat, ImportReport, SourcePlace } from './api.js'

const MOST_LISTED = 1000

type Kind = Pick<ImportedItem, 'outcome' | 'code'>

/** Makes a report in bounded memory. */
export class Tally {
  readonly report: ImportReport
  private readonly listed: Map<string, number> = new Map()

  constructor(kb: string, dryRun: boolean) {
    const counts = { taken: 0, updated: 0, unchanged: 0, skipped: 0, gone: 0 }
    this.report = { kb, dryRun, formats: {}, ...counts, items: [], notes: [] }
  }

  /** Whether the report has room for one more item of this kind. */
  lists({ code, outcome }: Kind): boolean {
    return this.listed.get(code ?? outcome) !== MOST_LISTED
  }

  count({ outcome }: Kind): void {
    this.report[outcome]++
  }

  add(item: ImportedItem): void {
    this.count(item)
    if (!this.lists(item)) return
    const kind = item.code ?? item.outcome
    this.listed.set(kind, (this.listed.get(kind) ?? 0) + 1)
    this.report.items.push(item)
  }

  note(place: SourcePlace, message: string): void {
    if (this.report.notes.length < MOST_LISTED) this.report.notes.push({ ...place, message })
  }

  read(format: ImportFormat): void {
    this.report.formats[format] = (this.report.formats[format] ?? 0) + 1
  }
}
