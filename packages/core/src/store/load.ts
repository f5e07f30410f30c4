// SHIM
import type { Stored } from './driver.js'

export function mapBatches(batches: unknown, change: (batch: Stored) => Stored): unknown {
  return (async function* () {
    for await (const batch of batches as AsyncIterable<Stored>) yield change(batch)
  })()
}
