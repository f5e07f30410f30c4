import { testConformance } from './support/conformance.js'

testConformance('long')
