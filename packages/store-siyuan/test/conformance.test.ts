import { testConformance } from './support/conformance.js'

testConformance('rest')
