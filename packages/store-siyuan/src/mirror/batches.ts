const BATCH_DOCUMENTS = 2000
const BATCH_CHARACTERS = 8_000_000

/** Groups documents so that no reply is too large. */
export function batchesOf<Document>(
  documents: readonly Document[],
  sizeOf: (document: Document) => number,
): Document[][] {
  const batches: Document[][] = []
  let size = 0
  for (const document of documents) {
    const batch = batches.at(-1)
    size += sizeOf(document)
    if (batch && batch.length < BATCH_DOCUMENTS && size <= BATCH_CHARACTERS) batch.push(document)
    else {
      batches.push([document])
      size = sizeOf(document)
    }
  }
  return batches
}
