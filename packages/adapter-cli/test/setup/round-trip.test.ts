import { test } from 'vitest'
import { setup } from '../support/setup.js'
import { roundTrip, roundTrips } from './round-trip.js'

test('init keeps what each file says, and undo restores its bytes', () => roundTrips(8))

test.each([1001, 1002, 1003])('so does the CLI, with seed %i', async (seed) => {
  const p = setup()
  await roundTrip(
    seed,
    p.root,
    () => p.json('init', '--host', 'all'),
    () => p.ok('init', '--undo'),
  )
})
