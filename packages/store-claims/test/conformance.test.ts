import { testClaims } from './conformance.js'

testClaims('quick')
