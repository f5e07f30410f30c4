import { testLayouts } from './conformance.js'

testLayouts('full')
