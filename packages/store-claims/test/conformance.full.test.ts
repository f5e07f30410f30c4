import { testClaims } from './conformance.js'

testClaims('full')
