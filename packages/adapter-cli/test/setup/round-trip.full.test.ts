import { test } from 'vitest'
import { roundTrips } from './round-trip.js'

test('init keeps what each file says, and undo restores its bytes, for many seeds', () => roundTrips(60))
