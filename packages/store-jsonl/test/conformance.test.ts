import { testLayouts } from './conformance.js'

testLayouts('quick')
