// What the recall benchmarks need of a peer, and the help that each is given with its query.

/** A commit, or a document, which has no files. */
export interface Page {
  subject: string
  body: string
  files: readonly string[]
}

/** A memory that is filled piece by piece. */
export interface Notebook {
  /** The first page gets the id `idAt(first)`. All can be found once it returns. */
  add(pages: readonly Page[], first: number): Promise<void>
  /** The ids found, best first. */
  search(text: string, files: readonly string[], limit: number): Promise<string[]>
  close(): Promise<void>
}

/** Words that an agent would leave out of its keywords. The list is not Mootbook's, so peers' scores stay put. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about an and are as at be been by can could did do does for from had has have he her him his how i if in into is
   it its of on or our s she should that the their them they this to was we were what when where which who why will
   with would you your`.split(/\s+/),
)

/** An FTS5 query for any keyword of the text, or any of the paths. */
export function matchAny(text: string, files: readonly string[]): string {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
  const keywords = words.filter((word) => !STOP_WORDS.has(word))
  return (
    [...(keywords.length > 0 ? keywords : words), ...files.map((file) => `"${file}"`)].join(' OR ') || '""'
  )
}

/** For a filter that takes one path. The files take turns to give a hit, and a search without one fills what is left. */
export async function searchEachFile(
  files: readonly string[],
  limit: number,
  search: (file?: string) => Promise<string[]>,
): Promise<string[]> {
  const hits: { id: string; rank: number }[] = []
  for (const file of files) hits.push(...(await search(file)).map((id, rank) => ({ id, rank })))
  const near = new Set(hits.sort((a, b) => a.rank - b.rank).map(({ id }) => id))
  return [...(near.size < limit ? new Set([...near, ...(await search())]) : near)].slice(0, limit)
}
